#include "fuzzing.h"

// Manifests, page tables, pages and cached blocks.
namespace fedb::page_fuzzer {
namespace {

enum Mode : uint8_t { kSealed, kTampered, kModes };
enum Edit : uint8_t { kOverwrite, kCut, kReplace, kRepeatEarlier, kEdits };

// So little that pages and the index go to the cache.
constexpr size_t kMemory = 64 << 10;

uint64_t FidOf(uint64_t partition, uint64_t slot) { return (partition << 48) + slot * kFidStride; }

Buffer PageOf(Type type, uint64_t first, const std::vector<Buffer>& values) {
  std::array<uint64_t, kFrameSlots / 64> live{};
  Buffer sizes;
  Buffer heap;
  for (size_t i = 0; i < values.size(); i++) {
    live[(first + i) % kFrameSlots / 64] |= uint64_t{1} << ((first + i) % 64);
    sizes += WidthOf(type) == 0 ? Word(values[i].size()) : "";
    heap += values[i];
  }
  Buffer page = "P" + Long(FidOf(1, first));
  for (const uint64_t word : live) {
    page += Long(word);
  }
  return page + sizes + heap;
}

// The manifest, then the blocks that have the ids 1, 2 and so on. Two of the pages share a frame.
Buffer CheckpointOf(Type type, const std::vector<Buffer>& values) {
  const Buffer count = Word(values.size()).substr(2);
  const Buffer manifest = "M" + Long(0) + Word(1).substr(2) + Byte(type) + Long(kFrameSlots + values.size()) +
                          Word(40) + ListOf({Word(0) + Long(1)});
  const Buffer table = "T" + Long(FidOf(1, 0)) + Word(0) + count + Long(2) + Word(500) + count + Long(3) +
                       Word(kFrameSlots) + count + Long(4);
  return Parts::Join({Byte(kSealed), manifest, table, PageOf(type, 0, values), PageOf(type, 500, values),
                      PageOf(type, kFrameSlots, values)});
}

std::vector<Buffer> Seeds() {
  std::vector<Buffer> seeds;
  for (const Type type : {Type::kBoolean, Type::kInteger, Type::kBigint, Type::kUuid, Type::kText}) {
    seeds.push_back(CheckpointOf(type, SamplesOf(type)));
  }
  seeds.push_back(CheckpointOf(Type::kBoolean, std::vector<Buffer>(300, Byte(1))));
  for (int edit = 0; edit < kEdits; edit++) {
    seeds.push_back(Parts::Join({Byte(kTampered), Byte(200) + Byte(edit) + Word(30) + "x"}));
  }
  return seeds;
}

// Whatever loads must then behave as a store does.
void Exercise(MemoryStore& loaded, Model expected) {
  for (auto* column : loaded.store.Columns()) {
    Partition& partition = column->values;
    bool doomed = false;
    for (const auto& [slot, value] : Contents(partition)) {
      Insist(GetOne(partition, slot) == value, "a scan and a lookup disagree");
      if (std::exchange(doomed, !doomed)) {
        Partition::Editor(partition).Delete(slot);
        expected.erase(partition.FidOf(slot));
      }
    }
    const Buffer value = SamplesOf(partition.type())[0];
    Insist(expected.emplace(partition.FidOf(PutOne(partition, value)), value).second, "a slot was used twice");
  }
  Insist(loaded.Values() == expected, "a write changed other values");
  Insist(loaded.ValuesAfterRestart() == expected, "a checkpoint changed values");
}

std::string RunSealed(Parts& parts) {
  const auto seal = [&](uint64_t id) { return SealStored("page", "page block", 1, id, parts.Next()); };
  MemoryStore loaded(kMemory);
  const Buffer manifest = seal(0);
  for (uint64_t id = 1; !parts.done(); id++) {
    loaded.host->stored.blocks[id] = seal(id);
  }
  Model values;
  std::string state = StateOf([&] {
    loaded.checkpoints.Load(manifest);
    while (loaded.checkpoints.Warm()) {
    }
    values = loaded.Values();
  });
  if (state == "ok") {
    state = StateOf([&] { Exercise(loaded, values); });
    Insist(state != sqlstate::kDataCorrupted, "damage went unnoticed until it had spread");
  }
  return state;
}

struct Genuine {
  static constexpr size_t kCount = 1200;

  Genuine() {
    MemoryStore written(MemoryPool::kUnlimited);
    for (size_t i = 0; i < kCount; i++) {
      RestoreOne(written.store.Open(1, Type::kBytea).values, i * 10, ValueOf(i));
    }
    values = written.ValuesAfterRestart();
    stored = written.host->stored;
  }

  Model values;
  Stored stored;
};

// An edit is the number of the answer to change (1), its kind (1), a position (4) and bytes.
void Tamper(Buffer& answer, Bytes edit, const std::vector<Buffer>& earlier) {
  const size_t at = Load<uint32_t>(&edit[2]);
  const Bytes bytes = edit.substr(6);
  switch (static_cast<uint8_t>(edit[1]) % kEdits) {
    case kOverwrite:
      answer.replace(at % (answer.size() + 1), bytes.size(), bytes);
      break;
    case kCut:
      answer.resize(at % (answer.size() + 1));
      break;
    case kReplace:
      answer = bytes;
      break;
    default:
      answer = earlier[at % earlier.size()];
  }
}

// A host without the key can make a read fail, but not give another value, nor harm what a later read finds.
std::string RunTampered(Parts& parts) {
  static const Genuine genuine;
  std::multimap<size_t, Buffer> edits;
  while (!parts.done()) {
    const Buffer edit = parts.Next(6);
    edits.emplace(static_cast<uint8_t>(edit[0]), edit);
  }
  MemoryStore loaded(kMemory);
  std::vector<Buffer> answers;
  loaded.host->stored = genuine.stored;
  loaded.host->tamper = [&](Buffer& answer) {
    answers.push_back(answer);
    for (auto [edit, end] = edits.equal_range(answers.size() - 1); edit != end; ++edit) {
      Tamper(answer, edit->second, answers);
    }
  };
  Buffer manifest = genuine.stored.manifest;
  loaded.host->tamper(manifest);
  if (std::string state = StateOf([&] { loaded.checkpoints.Load(manifest); }); state != "ok") {
    return state;
  }
  const auto read = [&] {
    while (loaded.checkpoints.Warm()) {
    }
    Insist(loaded.Values() == genuine.values, "the host changed a value");
    Buffer key;
    AppendKey(Type::kBytea, Datum::Of(ValueOf(7)), key);
    const Index::Candidates found = loaded.store.Find(1)->index.Find({KeyRange::StartingWith(key)});
    Insist(found.scan_from <= 70 || std::count(found.slots.begin(), found.slots.end(), 70) == 1,
           "the host hid a value from the index");
  };
  std::string state = StateOf(read);
  edits.clear();
  Insist(StateOf(read) == "ok", "a failed read left damage behind");
  return state;
}

std::string Run(Bytes input) {
  Parts parts(input);
  return Judged(static_cast<uint8_t>(parts.Next(1)[0]) % kModes == kSealed ? RunSealed(parts) : RunTampered(parts));
}

}  // namespace
}  // namespace fedb::page_fuzzer

const fedb::Fuzzer fedb::kPageFuzzer{page_fuzzer::Seeds, page_fuzzer::Run};
