#pragma once

#include "enclave/enclave.h"
#include "enclave/request.h"

namespace fedb {

// One driver's channel, plans, requests and Puts, as io.fedb.enclave.EnclaveSession describes them. The host cannot be
// trusted to use it from one thread at a time, so callers hold lock().
class Session {
 public:
  // Appends the handshake's reply.
  Session(std::shared_ptr<Enclave> enclave, Bytes hello, Buffer& out)
      : enclave_(std::move(enclave)), channel_(Channel::Accept(enclave_->identity(), hello, out)) {}

  platform::Lock& lock() { return lock_; }
  const Enclave& enclave() const { return *enclave_; }

  // Needs no lock, so that it reaches a call that is running.
  void Interrupt(bool interrupted) { interrupted_ = interrupted; }

  // Again after each change to the database's keys.
  void Unlock(Bytes sealed_keys);
  void Vouch(Buffer& out);
  void Prepare(int64_t plan, Bytes sealed_program);
  void Forget(int64_t plan) { plans_.erase(plan); }
  void Begin(int64_t request, Bytes sealed_request, Buffer& out);
  void Advance(int64_t request, Bytes rows, bool end_of_input, int64_t max_rows, Buffer& out);
  void NextStage(int64_t request, Buffer& out);
  void End(int64_t request) { requests_.erase(request); }
  void FlushLog(Buffer& out);
  void Reseal(int64_t first_ticket, Buffer& out);
  void Settle(int64_t first_ticket, int64_t last_ticket, bool aborted);

  // Deletes the Puts that were never logged, since no commit can refer to them.
  void Close();

 private:
  SlotTools& tools();

  // Drops the request if the action fails or gives true.
  template <typename Action>
  void WithRequest(int64_t request, Action action);

  platform::Lock lock_;
  std::atomic<bool> interrupted_{false};
  const std::shared_ptr<Enclave> enclave_;
  const std::unique_ptr<Channel> channel_;
  std::optional<SlotTools> tools_;  // Present once the driver has shown that it holds the data key.
  size_t data_key_ = 0;             // The newest that it has shown.
  uint64_t unlocks_ = 0;
  std::map<int64_t, std::shared_ptr<const Program>> plans_;
  std::map<int64_t, Request> requests_;
};

}  // namespace fedb
