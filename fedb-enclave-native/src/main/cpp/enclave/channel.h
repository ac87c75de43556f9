#pragma once

#include "base/sealing.h"

namespace fedb {

// The enclave's end of a channel to one driver. Not thread-safe.
class Channel {
 public:
  enum class Kind : uint8_t { kKey = 'K', kProgram = 'P', kRequest = 'Q', kBatch = 'B', kRows = 'R', kHistory = 'H' };

  // Answers the driver's hello, and appends the reply.
  static std::unique_ptr<Channel> Accept(const platform::KeyPair& identity, Bytes hello, Buffer& reply);

  Channel(const platform::Key& from_driver, const platform::Key& to_driver)
      : from_driver_(from_driver), to_driver_(to_driver) {}

  // Gives the payload, which points into `text`. Messages may be left out, but none repeated or reordered.
  Bytes Open(Kind kind, Bytes message, Buffer& text);

  // The number of the last message opened.
  uint64_t received() const { return received_; }

  void SealRows(uint64_t request, bool last, Bytes rows, Buffer& out);
  void SealHistory(Bytes start, uint64_t height, uint64_t unlocks, Buffer& out);

 private:
  platform::Aead from_driver_;
  platform::Aead to_driver_;
  uint64_t received_ = 0;
  uint64_t sent_ = 0;
};

}  // namespace fedb
