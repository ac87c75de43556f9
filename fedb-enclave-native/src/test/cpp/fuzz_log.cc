#include "enclave/log.h"
#include "fuzzing.h"

// Log records, from recovery through to the next checkpoint.
namespace fedb::log_fuzzer {
namespace {

enum Mode : uint8_t { kSealed, kBesideFullPage, kRaw, kModes };

constexpr size_t kMemory = 256 << 10;

Buffer RunOf(int partition, Type type, uint64_t slot, const std::vector<Buffer>& values) {
  Buffer run = Word(partition).substr(2) + Byte(type) + Long(slot) + Word(values.size());
  for (const Buffer& value : values) {
    run += WidthOf(type) != 0 ? value : Sized(value).append(kMinSealedSize - std::min(kMinSealedSize, value.size()), 0);
  }
  return run;
}

Buffer Record(uint8_t version, uint64_t counter, Bytes payload) {
  return Sized(SealStored("log", "log record", version, counter, payload));
}

std::vector<Buffer> Seeds() {
  std::vector<Buffer> seeds;
  for (int code = 0; code <= static_cast<int>(Type::kTimestamptz); code++) {
    const Type type = TypeOf(code);
    const Buffer run = Byte(1) + RunOf(2, type, kFrameSlots - 2, SamplesOf(type));
    seeds.push_back(Parts::Join({Byte(kSealed), run + RunOf(3, type, 5, SamplesOf(type)), run}));
  }
  const Buffer long_values = RunOf(1, Type::kBytea, 12, {Buffer(300, 'a'), Buffer(300, 'b')});
  seeds.push_back(Parts::Join({Byte(kBesideFullPage), Byte(1) + long_values}));
  seeds.push_back(Parts::Join({Byte(kRaw), Record(1, 1, RunOf(1, Type::kInteger, 0, {Word(7)}))}));
  return seeds;
}

// Without the key, a record can only be repeated or left out.
std::string RunRaw(Bytes records) {
  MemoryStore recovered(kMemory);
  uint32_t rejected = 0;
  const std::string state = StateOf([&] { rejected = Log(ZeroKeys()).Recover(records, recovered.store); });
  const Model values = recovered.Values();
  Insist(values.empty() || values == Model{{uint64_t{1} << 48, Word(7)}}, "a forged record was replayed");
  return rejected > 0 ? "rejected" : state;
}

std::string Replay(const std::vector<Buffer>& records, bool beside_full_page, MemoryStore& into) {
  if (beside_full_page) {
    for (const uint64_t slot : {10, 20}) {
      RestoreOne(into.store.Open(1, Type::kBytea).values, slot, Buffer(PageValues::kMaxWeight / 2 - 100, 'v'));
    }
  }
  Log log(ZeroKeys());
  return StateOf([&] {
    for (const Buffer& record : records) {
      Insist(log.Recover(record, into.store) == 0, "an authentic record was rejected");
    }
  });
}

std::string Run(Bytes input) {
  Parts parts(input);
  const int mode = static_cast<uint8_t>(parts.Next(1)[0]) % kModes;
  if (mode == kRaw) {
    return Judged(RunRaw(parts.Next()));
  }
  std::vector<Buffer> records;
  while (!parts.done()) {
    const Buffer part = parts.Next(1);
    records.push_back(Record(part[0], records.size() + 1, Bytes(part).substr(1)));
  }
  MemoryStore forwards(kMemory);
  const std::string state = Replay(records, mode == kBesideFullPage, forwards);
  const Model values = forwards.Values();
  if (state == "ok") {
    std::reverse(records.begin(), records.end());
    MemoryStore backwards(MemoryPool::kUnlimited);
    Insist(Replay(records, mode == kBesideFullPage, backwards) == "ok" && backwards.Values() == values,
           "the order of the records matters");
    Insist(forwards.ValuesAfterRestart() == values, "a checkpoint changed the recovered values");
  }
  return Judged(state);
}

}  // namespace
}  // namespace fedb::log_fuzzer

const fedb::Fuzzer fedb::kLogFuzzer{log_fuzzer::Seeds, log_fuzzer::Run};
