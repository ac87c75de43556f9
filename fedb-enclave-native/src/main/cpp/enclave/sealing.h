#pragma once

#include "base/platform.h"

// What the channel and the log share. docs/formats.md has the layouts.
namespace fedb {

// Powers of two from 128 to 4096, then eight steps to each doubling.
inline size_t PaddedSize(size_t size) {
  const size_t below = size_t{1} << (63 - __builtin_clzll(std::max<size_t>(size, 128) - 1));
  const size_t step = below < 4096 ? 2 * below : below / 8;
  return (size + step - 1) / step * step;
}

inline platform::Key DeriveKey(const platform::Key& secret, Bytes purpose, Bytes salt = {}) {
  platform::Key key;
  platform::Hkdf(secret.bytes(), salt, Buffer("fedb ").append(purpose), key.data(), platform::Key::kSize);
  return key;
}

// A sealed message in parts. Its label and counter make the nonce, which authenticates both.
struct Envelope {
  uint8_t label;
  uint64_t counter;
  Bytes sealed;

  static constexpr size_t kHeaderSize = 9;

  static Envelope Parse(Bytes message) {
    Reader in(message);
    return {in.Read<uint8_t>(), in.Read<uint64_t>(), in.rest()};
  }

  // Gives the payload, which points into `text`, or nothing if the message is not authentic.
  std::optional<Bytes> Open(platform::Aead& aead, Buffer& text) const {
    return aead.Open(NonceOf(label, counter), sealed, text) ? std::optional(Reader(text).Sized()) : std::nullopt;
  }

  // Appends a message whose payload is whatever `write` appends. If that fails, the caller must discard `out`.
  template <typename Write>
  static void Seal(platform::Aead& aead, uint8_t label, uint64_t counter, Buffer& out, Write write) {
    Append(out, label);
    Append(out, counter);
    const size_t start = out.size();
    AppendSized(out, write);
    const size_t size = PaddedSize(out.size() - start);
    out.resize(start + size + platform::Aead::kTagSize);
    aead.Seal(NonceOf(label, counter), &out[start], size);
  }

 private:
  static platform::Aead::Nonce NonceOf(uint8_t label, uint64_t counter) {
    platform::Aead::Nonce nonce{};
    Store(&nonce[3], label);
    Store(&nonce[4], counter);
    return nonce;
  }
};

}  // namespace fedb
