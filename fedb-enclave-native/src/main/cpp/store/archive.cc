#include "store/archive.h"

namespace fedb {
namespace {

constexpr uint8_t kBlockVersion = 1;

[[noreturn]] void FailAsDamaged(const std::string& problem) {
  Fail(sqlstate::kDataCorrupted, problem + "; restore the database from a backup");
}

// Gives nothing if the block is of another kind.
std::optional<Bytes> PayloadOf(const SaltedKeys::Opened& block, Archive::Kind kind) {
  Require(block.envelope.label == kBlockVersion, sqlstate::kNotSupported,
          "the last checkpoint has a format version that this FEDB does not know");
  Reader in(block.payload, sqlstate::kDataCorrupted);
  return in.Read<uint8_t>() == static_cast<uint8_t>(kind) ? std::optional(in.rest()) : std::nullopt;
}

}  // namespace

Archive::Archive(const DataKeys& data_keys, platform::Host* host)
    : host_(host), keys_(data_keys, "page", "page block"), sealer_(keys_) {
  std::array<char, sizeof(uint64_t)> random{};
  platform::Random(random.data(), random.size());
  last_id_ = Load<uint64_t>(random.data()) >> 2;
}

uint64_t Archive::Seal(Kind kind, Buffer& out, const std::function<void()>& append_payload, Padding padding) {
  const uint64_t id = ++last_id_;
  const auto write = [&] {
    Append(out, static_cast<uint8_t>(kind));
    append_payload();
  };
  Append(out, id);
  AppendSized(out, [&] { sealer_.Seal(kBlockVersion, id, out, write, padding); });
  return id;
}

void Archive::ReadAll(Kind kind, const std::vector<uint64_t>& ids,
                      const std::function<void(size_t, Bytes)>& visit) const {
  if (ids.empty()) {
    return;
  }
  Require(host_ != nullptr, sqlstate::kProtocolViolation, "the enclave has no way to read pages");
  const Buffer blocks = host_->ReadStored(ids);
  Reader in(blocks, sqlstate::kDataCorrupted);
  SaltedKeys::Opener opener(keys_);
  for (size_t i = 0; i < ids.size(); i++) {
    const Bytes sealed = in.Sized();
    const auto block = opener.Open(sealed);
    const auto payload = block && block->envelope.counter == ids[i] ? PayloadOf(*block, kind) : std::nullopt;
    if (!payload) {
      const char* const problem = block ? " is not the one that the last checkpoint wrote" : " is not authentic";
      FailAsDamaged("row " + std::to_string(ids[i]) + " of fedb.page" + (sealed.empty() ? " is missing" : problem));
    }
    visit(i, *payload);
  }
}

Buffer Archive::OpenManifest(Bytes sealed) const {
  SaltedKeys::Opener opener(keys_);
  const auto block = opener.Open(sealed);
  const auto payload = block ? PayloadOf(*block, Kind::kManifest) : std::nullopt;
  if (!payload) {
    FailAsDamaged("fedb.manifest is not authentic");
  }
  return Buffer(*payload);
}

}  // namespace fedb
