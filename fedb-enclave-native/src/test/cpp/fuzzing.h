#pragma once

#include "programs.h"
#include "store_testing.h"

// What the fuzzers of the core share. docs/testing.md says how to run them.
namespace fedb {

struct Fuzzer {
  // Valid inputs, the same each time.
  std::vector<Buffer> (*seeds)();

  // Gives "ok" or the SQLSTATE of a refusal. Any other outcome ends the process.
  std::string (*run)(Bytes input);
};

extern const Fuzzer kPlanFuzzer;
extern const Fuzzer kLogFuzzer;
extern const Fuzzer kPageFuzzer;

// The host reads XX000 as a fault of the enclave's own.
inline std::string Judged(const std::string& state) {
  if (state == sqlstate::kInternal) {
    throw std::logic_error("bad input was reported as an internal error");
  }
  return state;
}

inline void Insist(bool condition, const char* finding) {
  if (!condition) {
    throw std::logic_error(finding);
  }
}

// An input's parts lie between marks, not after lengths, so that a mutation may change one's size.
class Parts {
 public:
  static Buffer Join(const std::vector<Buffer>& parts) {
    Buffer joined;
    for (const Buffer& part : parts) {
      joined.append(part).append(kMark);
    }
    return joined;
  }

  explicit Parts(Bytes input) : rest_(input) {}

  bool done() const { return rest_.empty(); }

  // A copy, so that AddressSanitizer sees a read past its end. It is empty if none is left.
  Buffer Next(size_t least_size = 0) {
    Buffer part(rest_.substr(0, rest_.find(kMark)));
    rest_.remove_prefix(std::min(rest_.size(), part.size() + kMark.size()));
    part.resize(std::max(part.size(), least_size));
    return part;
  }

 private:
  static constexpr Bytes kMark = "\xFE<>\xFD";

  Bytes rest_;
};

// Seals as a start of the enclave would whose data key is all zeros, but under a fixed salt.
inline Buffer SealStored(Bytes name, Bytes purpose, uint8_t label, uint64_t counter, Bytes payload) {
  Buffer sealed(SaltedKeys::kSaltSize, 's');
  platform::Aead aead(DeriveKey(DeriveKey({}, name), purpose, sealed));
  Envelope::Seal(aead, label, counter, sealed, [&] { sealed += payload; });
  return sealed;
}

// A host that needs no file. Each of its answers passes through `tamper`.
class MemoryHost : public platform::Host {
 public:
  Buffer ReadStored(const std::vector<uint64_t>& ids) override { return Answer(stored.blocks, ids); }
  Buffer ReadCached(const std::vector<uint64_t>& ids) override { return Answer(cached, ids); }
  void EraseCached(uint64_t id) noexcept override { cached.erase(id); }

  void WriteCached(Bytes blocks) override {
    for (Reader in(blocks); !in.done();) {
      const auto id = in.Read<uint64_t>();
      cached[id] = in.Sized();
    }
  }

  Stored stored;
  Model cached;
  std::function<void(Buffer&)> tamper = [](Buffer& /*answer*/) {};

 private:
  Buffer Answer(const Model& blocks, const std::vector<uint64_t>& ids) const {
    Buffer answer;
    for (const uint64_t id : ids) {
      answer += Sized(blocks.count(id) == 0 ? "" : blocks.at(id));
    }
    tamper(answer);
    return answer;
  }
};

struct MemoryStore {
  explicit MemoryStore(size_t memory) : store(0, memory, host) {}

  // By FID.
  Model Values() {
    Model values;
    for (const auto* column : store.Columns()) {
      for (auto& [slot, value] : Contents(column->values)) {
        values[column->values.FidOf(slot)] = std::move(value);
      }
    }
    return values;
  }

  // What the next start finds after a checkpoint.
  Model ValuesAfterRestart() {
    checkpoints.Begin();
    for (bool last = false; !last;) {
      Buffer step;
      checkpoints.Step(step);
      last = host->stored.Apply(step);
    }
    checkpoints.Commit();
    MemoryStore next(MemoryPool::kUnlimited);
    next.host->stored = host->stored;
    next.checkpoints.Load(host->stored.manifest);
    return next.Values();
  }

  const std::shared_ptr<MemoryHost> host = std::make_shared<MemoryHost>();
  MappingStore store;
  Checkpoints checkpoints{ZeroKeys(), store};
};

// Some valid values of a type, in its binary format.
inline std::vector<Buffer> SamplesOf(Type type) {
  if (type == Type::kNumeric) {
    return {Word(1 << 16) + Word(2) + Buffer("\0\7", 2), Long(0), Word(0) + Word(0xC000'0000),
            Word(6 << 16 | 4) + Word(0x4000'0004) + Buffer(12, '\x11')};
  }
  if (WidthOf(type) == 0) {
    return {"Ab c%é", "", "12.5", Buffer(40, 'z')};
  }
  const size_t width = WidthOf(type);
  return {Buffer(width - 1, '\0') + Byte(1), Buffer(width, '\0'), Buffer(width - 1, '\0') + Byte(width == 1 ? 1 : 9)};
}

}  // namespace fedb
