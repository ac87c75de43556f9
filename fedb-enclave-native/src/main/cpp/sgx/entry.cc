// The trusted half of fedb.edl. The code that the SDK generates has already copied the input in.

#include "enclave/boundary.h"
#include "fedb_t.h"
#include "sgx/asks.h"
#include "sgx/outside.h"

namespace fedb {
namespace {

// Stands for a platform::Host outside the enclave.
class RemoteHost final : public platform::Host {
 public:
  explicit RemoteHost(uint64_t host) : host_(host) {}
  RemoteHost(const RemoteHost&) = delete;
  RemoteHost& operator=(const RemoteHost&) = delete;
  ~RemoteHost() override { Tell(Ask::kDrop, nullptr, 0); }

  Buffer ReadStored(const std::vector<uint64_t>& ids) override { return Call(Ask::kReadStored, ids); }
  Buffer ReadCached(const std::vector<uint64_t>& ids) override { return Call(Ask::kReadCached, ids); }
  void EraseCached(uint64_t id) noexcept override { Tell(Ask::kEraseCached, &id, 1); }

  void WriteCached(Bytes blocks) override {
    char* room = nullptr;
    Require(fedb_scratch(&room, blocks.size()) == SGX_SUCCESS && outside::Write(room, blocks), sqlstate::kOutOfMemory,
            "the host has no room for sealed pages");
    Call(Ask::kWriteCached, {});
  }

 private:
  fedb_answer Tell(Ask ask, const uint64_t* ids, size_t count) const noexcept {
    fedb_answer answer{};
    return fedb_ask(&answer, host_, static_cast<int32_t>(ask), ids, count) == SGX_SUCCESS ? answer : fedb_answer{};
  }

  Buffer Call(Ask ask, const std::vector<uint64_t>& ids) const {
    const fedb_answer answer = Tell(ask, ids.data(), ids.size());
    Buffer bytes = outside::Read(reinterpret_cast<const char*>(answer.address), answer.size);
    if (answer.failed != 0) {
      // The host must not choose any state that it likes: the core gives some a meaning.
      Fail(answer.disk_full != 0 ? sqlstate::kDiskFull : sqlstate::kIoError, bytes);
    }
    return bytes;
  }

  const uint64_t host_;
};

bool Deliver(Bytes answer, char* room, size_t room_size, uint64_t owner) {
  return (answer.size() <= room_size || fedb_enlarge(&room, owner, answer.size()) == SGX_SUCCESS) &&
         outside::Write(room, answer);
}

std::optional<Failure> Run(const fedb_call& call, Bytes input, Buffer& out) noexcept {
  try {
    const auto host = call.host != 0 ? std::make_shared<RemoteHost>(call.host) : nullptr;
    return Cross({static_cast<Command>(call.command), call.target, call.a, call.b, call.flag != 0, input, host}, out);
  } catch (...) {
    return Failure::Current();
  }
}

}  // namespace
}  // namespace fedb

int64_t fedb_cross(fedb_call call, const char* input, size_t input_size, char* room, size_t room_size, uint64_t owner) {
  using namespace fedb;
  Buffer out;
  const auto failure = Run(call, input != nullptr ? Bytes(input, input_size) : Bytes(""), out);
  if (!failure && Deliver(out, room, room_size, owner)) {
    return static_cast<int64_t>(out.size());
  }
  const Failure told = failure ? *failure : Failure::Of(sqlstate::kOutOfMemory, "the host has no room for an answer");
  Deliver({reinterpret_cast<const char*>(&told), sizeof(told)}, room, room_size, owner);
  return -1;
}

int64_t fedb_cross_switchless(fedb_call call, const char* input, size_t input_size, char* room, size_t room_size,
                              uint64_t owner) {
  return fedb_cross(call, input, input_size, room, room_size, owner);
}
