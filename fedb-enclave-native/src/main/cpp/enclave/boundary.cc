#include "enclave/boundary.h"

#include "base/handles.h"
#include "enclave/collection.h"
#include "enclave/session.h"

namespace fedb {
namespace {

Handles<Enclave>& Enclaves() { return Handles<Enclave>::Global(); }
Handles<Session>& Sessions() { return Handles<Session>::Global(); }

void Start(const Call& call, Buffer& out) {
  Reader in(call.input);
  const platform::Key identity(in.Take(platform::Key::kSize));
  const platform::Key key_check(in.rest());
  in.Expect(call.b > 0);
  Append(out, Enclaves().Add(std::make_shared<Enclave>(identity, key_check, call.a, call.b, call.host)));
}

void Stop(uint64_t handle) {
  const auto enclave = Enclaves().Remove(handle);
  Sessions().RemoveIf([&](const Session& session) { return &session.enclave() == enclave.get(); });
}

void Accept(const Call& call, Buffer& out) {
  Buffer reply;
  const uint64_t handle = Sessions().Add(std::make_shared<Session>(Enclaves().Get(call.target), call.input, reply));
  try {
    // A Stop that came in between did not see this session.
    Enclaves().Get(call.target);
    Append(out, handle);
    out += reply;
  } catch (...) {
    Sessions().Remove(handle);
    throw;
  }
}

void Close(uint64_t handle) {
  if (const auto session = Sessions().Remove(handle)) {
    const platform::Exclusive guard(session->lock());
    session->Close();
  }
}

void CallSession(const Call& call, Buffer& out) {
  const auto session = Sessions().Get(call.target);
  const platform::Exclusive guard(session->lock());
  switch (call.command) {
    case Command::kUnlock:
      return session->Unlock(call.input);
    case Command::kPrepare:
      return session->Prepare(call.a, call.input);
    case Command::kForget:
      return session->Forget(call.a);
    case Command::kBegin:
      session->Settle(0, call.b, false);
      session->Begin(call.a, call.input, out);
      return call.flag ? session->FlushLog(out) : void();
    case Command::kAdvance:
      return session->Advance(call.a, call.input, call.flag, call.b, out);
    case Command::kNextStage:
      session->NextStage(call.a, out);
      return call.flag ? session->FlushLog(out) : void();
    case Command::kEnd:
      return session->End(call.a);
    case Command::kFlushLog:
      return session->FlushLog(out);
    case Command::kSettle:
      return session->Settle(call.a, call.b, call.flag);
    case Command::kVouch:
      return session->Vouch(out);
    case Command::kReseal:
      return session->Reseal(call.a, out);
    default:
      Fail(sqlstate::kProtocolViolation, "unknown enclave command");
  }
}

void CallDurability(const Call& call, Buffer& out) {
  const auto enclave = Enclaves().Get(call.target);
  Log& log = enclave->unlocked().log;
  Checkpoints& checkpoints = enclave->unlocked().checkpoints;
  switch (call.command) {
    case Command::kRecover:
      return Append(out, log.Recover(call.input, enclave->store()));
    case Command::kLoad:
      return log.Inherit(checkpoints.Load(call.input));
    case Command::kLogSalt:
      out += log.salt();
      return;
    case Command::kWarm:
      return Append(out, static_cast<uint8_t>(checkpoints.Warm()));
    case Command::kRenew:
      return checkpoints.Renew(call.a, out);
    case Command::kVerify:
      return checkpoints.Verify(static_cast<uint16_t>(call.a), call.b, out);
    case Command::kBeginCheckpoint:
      return Append(out, static_cast<uint8_t>(checkpoints.Begin(log.height())));
    case Command::kStepCheckpoint:
      return checkpoints.Step(out);
    default:
      return checkpoints.Commit();
  }
}

void Dispatch(const Call& call, Buffer& out) {
  switch (call.command) {
    case Command::kStart:
      return Start(call, out);
    case Command::kStop:
      return Stop(call.target);
    case Command::kAccept:
      return Accept(call, out);
    case Command::kRecover:
    case Command::kLoad:
    case Command::kLogSalt:
    case Command::kWarm:
    case Command::kBeginCheckpoint:
    case Command::kStepCheckpoint:
    case Command::kConfirmCheckpoint:
    case Command::kRenew:
    case Command::kVerify:
      return CallDurability(call, out);
    case Command::kExpectKey:
      return Append(out, static_cast<uint8_t>(Enclaves().Get(call.target)->Expect(platform::Key(call.input))));
    case Command::kIdentity:
      out = Enclaves().Get(call.target)->identity().public_key();
      return;
    case Command::kQuote: {
      Reader in(call.input);
      const Bytes nonce = in.Take(platform::Key::kSize);
      out = Enclaves().Get(call.target)->identity().Report(nonce, in.rest());
      return;
    }
    case Command::kClose:
      return Close(call.target);
    case Command::kListPartitions:
      return ListPartitions(Enclaves().Get(call.target)->store(), out);
    case Command::kListSlots:
      return ListSlots(Enclaves().Get(call.target)->store(), call.a, call.b, out);
    case Command::kFreeSlots:
      return FreeSlots(Enclaves().Get(call.target)->store(), call.a, call.input);
    case Command::kInterrupt:
      return Sessions().Get(call.target)->Interrupt(call.flag);
    default:
      return CallSession(call, out);
  }
}

}  // namespace

std::optional<Failure> Cross(const Call& call, Buffer& out) noexcept {
  try {
    // Enough for a point statement's answer.
    out.reserve(512);
    Dispatch(call, out);
    return std::nullopt;
  } catch (...) {
    // It may hold text that was about to be sealed.
    platform::Wipe(out.data(), out.size());
    out.clear();
    return Failure::Current();
  }
}

}  // namespace fedb
