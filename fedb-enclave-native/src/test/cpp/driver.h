#pragma once

#include "enclave/boundary.h"
#include "enclave/channel.h"
#include "programs.h"

namespace fedb {

// A call through the boundary that failed.
struct Refusal {
  std::string state;
};

inline Buffer Ask(const Call& call) {
  Buffer out;
  if (const auto failure = Cross(call, out)) {
    throw Refusal{failure->state.data()};
  }
  return out;
}

// The host's handle on an enclave whose identity and data key are all zeros.
class HostedEnclave {
 public:
  HostedEnclave(int64_t slot_floor, int64_t memory, std::shared_ptr<platform::Host> host) {
    const Buffer keys = Buffer(platform::Key().bytes()).append(DeriveKey({}, "check").bytes());
    handle_ = Load<uint64_t>(Ask({Command::kStart, 0, slot_floor, memory, false, keys, std::move(host)}).data());
  }
  HostedEnclave(const HostedEnclave&) = delete;

  ~HostedEnclave() {
    Buffer out;
    Cross({Command::kStop, handle_, 0, 0, false, {}}, out);
  }

  uint64_t handle() const { return handle_; }

  Buffer operator()(Command command, Bytes input = {}, int64_t a = 0, int64_t b = 0) const {
    return Ask({command, handle_, a, b, false, input});
  }

 private:
  uint64_t handle_;
};

// Plays the driver and the host of one unlocked session.
class Driver {
 public:
  explicit Driver(const HostedEnclave& enclave) {
    using platform::Key;
    const auto ephemeral = platform::KeyPair::Generate();
    const Buffer identity = enclave(Command::kIdentity);
    const Buffer hello = Byte(2).append(ephemeral.public_key());
    const Buffer accepted = enclave(Command::kAccept, hello);
    Reader in(accepted);
    handle_ = in.Read<uint64_t>();
    in.Take(Key::kSize);  // The confirmation.
    const Buffer secret = Buffer(ephemeral.Agree(identity).bytes()).append(ephemeral.Agree(in.rest()).bytes());
    Buffer keys(2 * Key::kSize, '\0');
    platform::Hkdf(secret, (hello + identity).append(in.rest()), "fedb channel", keys.data(), keys.size());
    sending_.emplace(Key(keys.substr(0, Key::kSize)));
    receiving_.emplace(Key(keys.substr(Key::kSize)));
    const Buffer keys_message = Word(1).append(Key().bytes()).append(Word(0)).append(Key().bytes());
    (*this)(Command::kUnlock, Seal(static_cast<uint8_t>(Channel::Kind::kKey), keys_message));
  }

  ~Driver() {
    Buffer out;
    Cross({Command::kClose, handle_, 0, 0, false, {}}, out);
  }

  uint64_t handle() const { return handle_; }

  Buffer operator()(Command command, Bytes input = {}, int64_t a = 0, int64_t b = 0, bool flag = false) const {
    return Ask({command, handle_, a, b, flag, input});
  }

  Buffer Seal(uint8_t label, Bytes payload) {
    Buffer sealed;
    Envelope::Seal(*sending_, label, ++sent_, sealed, [&] { sealed += payload; });
    return sealed;
  }

  void Prepare(int plan, const Buffer& program) {
    (*this)(Command::kPrepare, Seal(static_cast<uint8_t>(Channel::Kind::kProgram), Word(plan) + program), plan);
  }

  // Gives the first stage's slots.
  Buffer Begin(int plan, const std::vector<Buffer>& arguments) {
    return (*this)(Command::kBegin,
                   Seal(static_cast<uint8_t>(Channel::Kind::kRequest), Word(plan) + ListOf(arguments)));
  }

  // Feeds a plan of one stage all its input, and gives the DataRows of its result.
  Buffer Finish(Bytes rows) {
    constexpr size_t kProgressSize = 13;
    Buffer result;
    for (bool last = false; !last; rows = {}) {
      const Buffer progress = (*this)(Command::kAdvance, rows, 0, 0, true);
      Buffer text;
      Reader in(Envelope::Parse(Bytes(progress).substr(kProgressSize)).Open(*receiving_, text).value());
      in.Read<uint64_t>();
      last = in.Flag();
      result += in.rest();
    }
    return result;
  }

 private:
  uint64_t handle_;
  std::optional<platform::Aead> sending_;
  std::optional<platform::Aead> receiving_;
  uint64_t sent_ = 0;
};

}  // namespace fedb
