#pragma once

#include "base/bytes.h"

// The one way into the trusted core. Nothing about a call is trusted.
namespace fedb {

// The target is an enclave's handle up to kRecover, and a session's after.
enum class Command : int32_t {
  kStart,      // a: slot floor; b: request memory; input: identity, key check; output: handle
  kStop,       //
  kAccept,     // input: hello; output: the session's handle, reply
  kRecover,    // input: record; output: whether it was authentic
  kClose,      //
  kUnlock,     // input: sealed key
  kPrepare,    // a: plan; input: sealed program
  kForget,     // a: plan
  kBegin,      // a: request; input: sealed request; output: stage
  kAdvance,    // a: request; b: most rows; flag: end of input; input: DataRows; output: progress
  kNextStage,  // a: request; output: stage
  kEnd,        // a: request
  kFlushLog,   // output: ticket and record, or nothing
  kSettle,     // a, b: first and last ticket; flag: aborted
  kReseal,     // a: first ticket; output: last ticket and record, or nothing
  kInterrupt,  // flag: whether requests are to fail

  // The target is an enclave's handle again. collection.h has the formats.
  kListPartitions,  // output: partitions
  kListSlots,       // a: partition; b: first slot; output: groups
  kFreeSlots,       // a: partition; input: groups
};

struct Call {
  Command command;
  uint64_t target;
  int64_t a;
  int64_t b;
  bool flag;
  Bytes input;  // In memory that the host cannot change during the call.
};

// Why a call failed, in C strings, so that reporting it needs no memory.
struct Failure {
  std::array<char, 6> state{};
  std::array<char, 512> message{};

  // Describes the exception that is being handled.
  static Failure Current() noexcept;
};

// Fills `out`, or leaves it empty and gives the failure.
std::optional<Failure> Cross(const Call& call, Buffer& out) noexcept;

}  // namespace fedb
