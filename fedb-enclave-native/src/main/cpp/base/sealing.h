#pragma once

#include <list>

#include "base/data_keys.h"

// What the channel, the log and pages share. docs/formats.md has the layouts.
namespace fedb {

// Powers of two from 128 to 4096, then eight steps to each doubling.
inline size_t PaddedSize(size_t size) {
  const size_t below = size_t{1} << (63 - __builtin_clzll(std::max<size_t>(size, 128) - 1));
  const size_t step = below < 4096 ? 2 * below : below / 8;
  return (size + step - 1) / step * step;
}

// None is for a payload whose size does not depend on any value.
enum class Padding : uint8_t { kToSizeClass, kNone };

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
  static void Seal(platform::Aead& aead, uint8_t label, uint64_t counter, Buffer& out, Write write,
                   Padding padding = Padding::kToSizeClass) {
    Append(out, label);
    Append(out, counter);
    const size_t start = out.size();
    AppendSized(out, write);
    const size_t size = padding == Padding::kNone ? out.size() - start : PaddedSize(out.size() - start);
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

  // Opens what any start sealed, under a data key that is not retired. It is for one call, and not thread-safe.
  class Opener {
   public:
    explicit Opener(const SaltedKeys& keys) : keys_(keys), data_keys_(keys.data_keys_.All()) {}

    // Gives nothing unless it is authentic.
    std::optional<Opened> Open(Bytes sealed) {
      if (sealed.size() < kSaltSize + Envelope::kHeaderSize) {
        return std::nullopt;
      }
      // Data comes mostly in stretches from one start.
      const Bytes salt = sealed.substr(0, kSaltSize);
      if (salt != salt_) {
        salt_.clear();
        aeads_.clear();
        for (const platform::Key& data_key : data_keys_) {
          aeads_.emplace_back(keys_.KeyOf(data_key, salt));
        }
        salt_ = salt;
      }
      const auto envelope = Envelope::Parse(sealed.substr(kSaltSize));
      for (platform::Aead& aead : aeads_) {
        if (const auto payload = envelope.Open(aead, text_)) {
          return Opened{salt, envelope, *payload};
        }
      }
      return std::nullopt;
    }

   private:
    const SaltedKeys& keys_;
    const std::vector<platform::Key> data_keys_;
    Buffer salt_;
    std::list<platform::Aead> aeads_;
    Buffer text_;
  };

  // Seals for this start, under the newest data key. Not thread-safe.
  class Sealer {
   public:
    explicit Sealer(const SaltedKeys& keys) : keys_(keys) {}

    // As Envelope::Seal, after the salt.
    template <typename Write>
    void Seal(uint8_t label, uint64_t counter, Buffer& out, Write write, Padding padding = Padding::kToSizeClass) {
      if (const size_t newest = keys_.data_keys_.newest(); !aead_ || newest != number_) {
        aead_.emplace(keys_.KeyOf(keys_.data_keys_.All().at(0), keys_.salt()));
        number_ = newest;
      }
      out += keys_.salt();
      Envelope::Seal(*aead_, label, counter, out, write, padding);
    }

   private:
    const SaltedKeys& keys_;
    size_t number_ = 0;
    std::optional<platform::Aead> aead_;
  };

  SaltedKeys(const DataKeys& data_keys, Bytes name, Bytes purpose)
      : data_keys_(data_keys), name_(name), purpose_(purpose) {
    platform::Random(salt_.data(), salt_.size());
  }

  // Of this start.
  Bytes salt() const { return View(salt_); }

 private:
  platform::Key KeyOf(const platform::Key& data_key, Bytes salt) const {
    return DeriveKey(DeriveKey(data_key, name_), purpose_, salt);
  }

  const DataKeys& data_keys_;
  const Buffer name_;
  const Buffer purpose_;
  std::array<char, kSaltSize> salt_{};
};

}  // namespace fedb
