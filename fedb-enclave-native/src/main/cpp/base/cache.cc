#include "base/cache.h"

#include "base/sealing.h"

namespace fedb {
namespace {

constexpr uint8_t kCacheLabel = 'C';

}  // namespace

Cache::Cache(platform::Host* host) : host_(host) { platform::Random(key_.data(), platform::Key::kSize); }

Cache::Block Cache::Write(Bytes payload) {
  return std::move(WriteAll(1, [&](size_t /*i*/, Buffer& out) { out += payload; })[0]);
}

Buffer Cache::Read(const Block& block) const {
  Buffer copy;
  ReadAll({block.id()}, [&](size_t /*i*/, Bytes payload) { copy = payload; });
  return copy;
}

std::vector<Cache::Block> Cache::WriteAll(size_t count, const std::function<void(size_t, Buffer&)>& append) {
  Require(host_ != nullptr, sqlstate::kOutOfMemory, "the enclave is out of memory, and has no cache");
  platform::Aead aead(key_);
  std::vector<Block> blocks;
  Buffer out;
  for (size_t i = 0; i < count; i++) {
    const uint64_t id = ++last_id_;
    blocks.push_back({*host_, id});
    Append(out, id);
    AppendSized(out, [&] { Envelope::Seal(aead, kCacheLabel, id, out, [&] { append(i, out); }); });
  }
  host_->WriteCached(out);
  return blocks;
}

void Cache::ReadAll(const std::vector<uint64_t>& ids, const std::function<void(size_t, Bytes)>& visit) const {
  if (ids.empty()) {
    return;
  }
  const Buffer blocks = host_->ReadCached(ids);
  platform::Aead aead(key_);
  Reader in(blocks, sqlstate::kDataCorrupted);
  Buffer text;
  for (size_t i = 0; i < ids.size(); i++) {
    const Bytes block = in.Sized();
    const Envelope expected{kCacheLabel, ids[i], block.substr(std::min(block.size(), Envelope::kHeaderSize))};
    const auto payload = expected.Open(aead, text);
    Require(payload.has_value(), sqlstate::kDataCorrupted,
            "the server's cache gave a block that is not the one written; restart the server");
    visit(i, *payload);
  }
}

}  // namespace fedb
