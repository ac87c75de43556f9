#pragma once

#include "base/platform.h"

// The one way into the trusted core. Nothing about a call is trusted.
namespace fedb {

// The target is an enclave's handle up to kRecover, and a session's after.
enum class Command : int32_t {
  kStart,      // a: slot floor; b: memory; input: identity, key check; host; output: handle
  kStop,       //
  kAccept,     // input: hello; output: the session's handle, reply
  kRecover,    // input: records, each after its length; output: how many were not authentic
  kClose,      //
  kUnlock,     // input: sealed keys
  kPrepare,    // a: plan; input: sealed program
  kForget,     // a: plan
  kBegin,      // a: request; b: last committed ticket; input: sealed request; output: stage; flag: then kFlushLog
  kAdvance,    // a: request; b: most rows; flag: end of input; input: DataRows; output: progress
  kNextStage,  // a: request; output: stage; flag: then kFlushLog
  kEnd,        // a: request
  kFlushLog,   // output: ticket and record, or nothing
  kSettle,     // a, b: first and last ticket; flag: aborted
  kReseal,     // a: first ticket; output: last ticket and record, or nothing
  kInterrupt,  // flag: whether requests are to fail

  // The target is an enclave's handle again. collection.h has the formats.
  kListPartitions,  // output: partitions
  kListSlots,       // a: partition; b: first slot; output: groups
  kFreeSlots,       // a: partition; input: groups

  // The target is an enclave's handle. store/checkpoints.h says more.
  kLoad,               // input: manifest
  kLogSalt,            // output: salt
  kWarm,               // output: whether there may be more
  kBeginCheckpoint,    // output: whether anything has changed
  kStepCheckpoint,     // output: step
  kConfirmCheckpoint,  //

  kIdentity,  // an enclave's; output: its public key
  kQuote,     // an enclave's; input: nonce, target; output: a report, which the host makes a quote

  // The target is a session's handle.
  kVouch,  // output: the log's salt and inherited height, sealed for the driver

  // The target is an enclave's handle.
  kExpectKey,  // input: key check; output: whether that key seals
  kRenew,      // a: FID; output: the next FID, count of pages
  kVerify,     // a: partition; b: first slot; output: a page's slots
};

struct Call {
  Command command;
  uint64_t target;
  int64_t a;
  int64_t b;
  bool flag;
  Bytes input;  // In memory that the host cannot change during the call.
  std::shared_ptr<platform::Host> host = nullptr;
};

// Why a call failed, in C strings, so that reporting it needs no memory.
struct Failure {
  std::array<char, 6> state{};
  std::array<char, 512> message{};

  static Failure Of(Bytes state, Bytes message) noexcept {
    Failure failure;
    CopyBytes(failure.state.data(), state.substr(0, failure.state.size() - 1));
    CopyBytes(failure.message.data(), message.substr(0, failure.message.size() - 1));
    return failure;
  }

  // Describes the exception that is being handled.
  static Failure Current() noexcept {
    try {
      throw;
    } catch (const Error& error) {
      return Of(error.state(), error.what());
    } catch (const std::bad_alloc&) {
      return Of(sqlstate::kOutOfMemory, "the enclave is out of memory");
    } catch (...) {
      return Of(sqlstate::kInternal, "the enclave failed unexpectedly");
    }
  }
};

// Fills `out`, or leaves it empty and gives the failure.
std::optional<Failure> Cross(const Call& call, Buffer& out) noexcept;

}  // namespace fedb
