#pragma once

#include "base/platform.h"

// What the channel, the log and pages share. docs/formats.md has the layouts.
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

// Stored data starts with a salt, which selects the key that one start of the enclave sealed it under. A restored
// database therefore cannot make a nonce repeat.
class SaltedKeys {
 public:
  static constexpr size_t kSaltSize = 16;

  struct Opened {
    Bytes salt;
    Envelope envelope;
    Bytes payload;  // Valid until the next Open.
  };

  // Opens what any start sealed. Not thread-safe.
  class Opener {
   public:
    explicit Opener(const SaltedKeys& keys) : keys_(keys) {}

    // Gives nothing unless it is authentic.
    std::optional<Opened> Open(Bytes sealed) {
      if (sealed.size() < kSaltSize + Envelope::kHeaderSize) {
        return std::nullopt;
      }
      // Data comes mostly in stretches from one start.
      const Bytes salt = sealed.substr(0, kSaltSize);
      if (!aead_ || salt != salt_) {
        aead_.reset();
        salt_ = salt;
        aead_.emplace(keys_.KeyOf(salt));
      }
      const auto envelope = Envelope::Parse(sealed.substr(kSaltSize));
      const auto payload = envelope.Open(*aead_, text_);
      return payload ? std::optional(Opened{salt, envelope, *payload}) : std::nullopt;
    }

   private:
    const SaltedKeys& keys_;
    Buffer salt_;
    std::optional<platform::Aead> aead_;
    Buffer text_;
  };

  SaltedKeys(const platform::Key& key, Bytes purpose) : key_(key), purpose_(purpose) {
    platform::Random(salt_.data(), salt_.size());
  }

  // Of this start.
  Bytes salt() const { return View(salt_); }
  platform::Key key() const { return KeyOf(salt()); }

 private:
  platform::Key KeyOf(Bytes salt) const { return DeriveKey(key_, purpose_, salt); }

  const platform::Key key_;
  const Buffer purpose_;
  std::array<char, kSaltSize> salt_{};
};

}  // namespace fedb
