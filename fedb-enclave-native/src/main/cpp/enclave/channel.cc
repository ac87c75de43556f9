#include "enclave/channel.h"

namespace fedb {

std::unique_ptr<Channel> Channel::Accept(const platform::KeyPair& identity, Bytes hello, Buffer& reply) {
  using platform::Key;
  constexpr uint8_t kVersion = 2;
  Reader in(hello);
  Require(in.Read<uint8_t>() == kVersion, sqlstate::kProtocolViolation,
          "the driver and the server are of different FEDB versions; upgrade them together");
  const Bytes driver = in.rest();
  const auto ephemeral = platform::KeyPair::Generate();
  const Buffer transcript = Buffer(hello).append(identity.public_key()).append(ephemeral.public_key());

  // Arrays of keys, so that they are wiped on every path.
  static_assert(sizeof(Key) == Key::kSize);
  const std::array<Key, 2> secret{identity.Agree(driver), ephemeral.Agree(driver)};
  std::array<Key, 3> keys;
  platform::Hkdf({reinterpret_cast<const char*>(&secret), sizeof(secret)}, transcript, "fedb channel",
                 reinterpret_cast<char*>(&keys), sizeof(keys));
  reply.append(keys[2].bytes()).append(ephemeral.public_key());
  return std::make_unique<Channel>(keys[0], keys[1]);
}

Bytes Channel::Open(Kind kind, Bytes message, Buffer& text) {
  const auto envelope = Envelope::Parse(message);
  Require(envelope.label == static_cast<uint8_t>(kind) && envelope.counter > received_, sqlstate::kProtocolViolation,
          "a message for the enclave is repeated, out of order or of the wrong kind");
  const auto payload = envelope.Open(from_driver_, text);
  Require(payload.has_value(), sqlstate::kProtocolViolation, "a message for the enclave is not authentic");
  received_ = envelope.counter;
  return *payload;
}

void Channel::SealHistory(Bytes start, uint64_t height, uint64_t unlocks, Buffer& out) {
  Envelope::Seal(to_driver_, static_cast<uint8_t>(Kind::kHistory), ++sent_, out, [&] {
    out += start;
    Append(out, height);
    Append(out, unlocks);
  });
}

void Channel::SealRows(uint64_t request, bool last, Bytes rows, Buffer& out) {
  out.reserve(out.size() + PaddedSize(rows.size() + 13) + Envelope::kHeaderSize + platform::Aead::kTagSize);
  Envelope::Seal(to_driver_, static_cast<uint8_t>(Kind::kRows), ++sent_, out, [&] {
    Append(out, request);
    Append(out, static_cast<uint8_t>(last));
    out += rows;
  });
}

}  // namespace fedb
