#include <map>

#include "enclave/log.h"
#include "exec/probe.h"
#include "store_testing.h"
#include "value/codec.h"

namespace fedb {
namespace {

class PartitionTest : public testing::Test {
 protected:
  Pager pager_{MemoryPool::kUnlimited, nullptr};
};

using IndexTest = PartitionTest;

TEST_F(PartitionTest, AgreesWithAMapThroughPutsAndDeletes) {
  auto random = SeededRandom();
  Partition partition(1, Type::kBytea, (1 << 20) - 100, pager_);
  std::map<uint64_t, Buffer> model;
  for (int i = 0; i < 10'000; i++) {
    const Buffer value(random() % (size_t{2} << random() % 16), static_cast<char>(i));
    const uint64_t slot = PutOne(partition, value);
    ASSERT_TRUE(model.emplace(slot, value).second);
    const uint64_t victim = slot - random() % 2000;
    Partition::Editor(partition).Delete(victim);
    model.erase(victim);
  }
  EXPECT_TRUE(Contents(partition) == model);
  EXPECT_EQ(Partition::View(partition).live_values(), model.size());
}

TEST_F(PartitionTest, GivesMemoryBackButNeverASlot) {
  Partition partition(1, Type::kText, 0, pager_);
  const size_t count = 100'000;
  Buffer value;
  Partition::Editor(partition).Put(
      count, [&, n = 0]() mutable { return Bytes(value = "a value of some thirty bytes" + std::to_string(n++)); });
  const size_t full = pager_.used(MemoryPool::kPages);
  for (uint64_t slot = 0; slot < count; slot++) {
    if (slot % 100 != 0) {
      Partition::Editor(partition).Delete(slot);
    }
  }
  EXPECT_EQ(Contents(partition).size(), count / 100);
  EXPECT_LT(pager_.used(MemoryPool::kPages), full / 25);
  Partition::Editor(partition).DeleteRange(0, kSlotEnd);
  EXPECT_EQ(pager_.used(MemoryPool::kPages), 0U);
  EXPECT_EQ(PutOne(partition, "later"), count);
  EXPECT_EQ(StateOf([&] { GetOne(partition, 0); }), "XX001");
}

TEST_F(PartitionTest, PacksPagesOfFewValuesAndUnpacksThemToDelete) {
  for (const size_t distinct : {1, 7, 256, 257}) {
    auto random = SeededRandom();
    Partition partition(1, Type::kText, 0, pager_);
    Model model;
    for (size_t i = 0; i < 5 * kFrameSlots; i++) {
      const size_t choice = (i < 2 ? 0 : i - 1) % distinct;
      const Buffer value = choice == 0 ? "" : Buffer(40, 'v') + std::to_string(choice);
      model[PutOne(partition, value)] = value;
    }
    if (distinct == 7) {
      EXPECT_LT(pager_.used(MemoryPool::kPages), 2 * model.size());
    }
    for (int round = 0; round < 3; round++) {
      EXPECT_TRUE(Contents(partition) == model);
      for (const auto& [slot, value] : model) {
        ASSERT_EQ(GetOne(partition, slot), value);
      }
      const uint64_t victim = random() % (5 * kFrameSlots);
      Partition::Editor(partition).Delete(victim);
      model.erase(victim);
    }
  }
}

TEST_F(PartitionTest, APageEncodesToOneSizeWhateverItsShortValues) {
  const auto encode = [&](size_t distinct, size_t longest) {
    PageValues values(0, pager_);
    values.Reserve(1, PageValues::kMaxWeight);
    Buffer text;
    auto next = [&, n = size_t{0}]() mutable {
      return Bytes(text = std::to_string(n++ % distinct).substr(0, longest));
    };
    Bytes first = next();
    values.Fill(0, kFrameSlots, size_t{0}, first, next);
    values.Pack();
    Buffer out;
    values.Encode(4, out);
    PageValues decoded(0, pager_);
    Reader in(out);
    decoded.Decode(in);
    EXPECT_EQ(decoded.At(1000), values.At(1000));
    return out.size();
  };
  EXPECT_EQ(encode(1, 0), 128 + 5 * kFrameSlots);
  EXPECT_EQ(encode(20, 4), 128 + 5 * kFrameSlots);
  EXPECT_EQ(encode(kFrameSlots, 4), 128 + 5 * kFrameSlots);
}

TEST_F(PartitionTest, AFailedBatchLeavesNothing) {
  Partition partition(1, Type::kText, 0, pager_);
  PutOne(partition, "kept");
  const auto failing = [n = 0]() mutable {
    Require(++n < 1500, sqlstate::kInternal, "no more values");
    return Bytes("lost");
  };
  EXPECT_EQ(StateOf([&] { Partition::Editor(partition).Put(3000, failing); }), "XX000");
  EXPECT_TRUE(Contents(partition) == (std::map<uint64_t, Buffer>{{0, "kept"}}));
  EXPECT_EQ(Partition::View(partition).live_values(), 1U);
}

TEST_F(PartitionTest, ScansAcrossGapsUpToTheLastSlot) {
  Partition partition(kMaxPartition, Type::kSmallint, kSlotEnd - 2, pager_);
  RestoreOne(partition, 5, "aa");
  PutOne(partition, "zz");
  EXPECT_TRUE(Contents(partition) == (std::map<uint64_t, Buffer>{{5, "aa"}, {kSlotEnd - 2, "zz"}}));
  EXPECT_EQ(StateOf([&] { PutOne(partition, "zz"); }), "54000");
  EXPECT_EQ(StateOf([&] { RestoreOne(partition, 5, "bb"); }), "XX001");
}

TEST_F(PartitionTest, TakesValuesUpToTheLimit) {
  Partition partition(1, Type::kBytea, 0, pager_);
  const Buffer value(kMaxValueSize + 1, 'x');
  EXPECT_EQ(StateOf([&] { PutOne(partition, value); }), "54000");
  const uint64_t slot = PutOne(partition, Bytes(value).substr(1));
  EXPECT_TRUE(Partition::View(partition).Find(slot) == Bytes(value).substr(1));
}

TEST_F(IndexTest, FindsValuesThatRecoveryAddedBelowIt) {
  Partition partition(1, Type::kText, 100, pager_);
  Index index(partition);
  const std::vector ranges{KeyRange::StartingWith(Buffer{kKeyOfValue, 'a'})};
  PutOne(partition, "ab");
  PutOne(partition, "b");
  EXPECT_EQ(index.Find(ranges).slots, std::vector<uint64_t>{100});
  RestoreOne(partition, 7, "a");
  EXPECT_EQ(index.Find(ranges).slots, (std::vector<uint64_t>{7, 100}));
}

TEST_F(IndexTest, AgreesWithAMapWhileRunsAreMergedAndPurged) {
  auto random = SeededRandom();
  Partition partition(1, Type::kText, 0, pager_);
  Index index(partition);
  Model model;
  for (int round = 0; round < 400; round++) {
    for (uint64_t left = round % 100 == 0 ? 3000 : random() % 80; left > 0; left--) {
      const Buffer value = std::to_string(1000 + random() % 9000);
      model.emplace(PutOne(partition, value), value);
    }
    const bool purging = round % 37 == 0;
    for (int left = purging ? 50 : 0; left > 0; left--) {
      const uint64_t victim = random() % (model.rbegin()->first + 1);
      Partition::Editor(partition).Delete(victim);
      model.erase(victim);
    }
    if (purging) {
      index.Purge();
    }
    const Buffer prefix = std::to_string(10 + random() % 90);
    const Index::Candidates found = index.Find({KeyRange::StartingWith(kKeyOfValue + prefix)});
    std::vector<uint64_t> expected;
    for (const auto& [slot, value] : model) {
      if (slot < found.scan_from && value.compare(0, 2, prefix) == 0) {
        expected.push_back(slot);
      }
    }
    ASSERT_EQ(found.slots, expected) << "in round " << round;
    ASSERT_LE(Partition::View(partition).next_slot() - found.scan_from, 32U);
  }
}

TEST_F(PartitionTest, AProbeThatWasLeftOutIsMadeOnceItsRowsHaveCostMore) {
  constexpr size_t kValues = 100'000;
  Started started;
  ProbeSlot made{&started.store.Open(1, Type::kBoolean), {}, false};
  made.predicate = {Expr::Kind::kColumn, Type::kBoolean, Op::kAnd, false, false, 0, 0, {}};
  Partition::Editor(made.column->values).Put(kValues, [] { return Bytes("\0", 1); });
  Budget budget(started.store.memory());
  Arena arena(budget);
  Evaluator evaluator(nullptr, budget, arena);
  for (const auto need : {ProbeSlot::Need::kIfCheap, ProbeSlot::Need::kIfItPays}) {
    Stage stage;
    auto& probe = std::get<ProbeSlot>(stage.slots.emplace_back(made));
    probe.need = need;
    EXPECT_EQ(Probe(probe, evaluator).horizon, 0U);
    NoteInput(stage, kValues / 2);
    EXPECT_EQ(Probe(probe, evaluator).horizon, 0U);
    NoteInput(stage, kValues * 2);
    EXPECT_EQ(Probe(probe, evaluator).horizon, kValues);
  }
}

class LogTest : public testing::Test {
 protected:
  Buffer RecordOf(Bytes value) {
    Datum datum = Datum::Of(value);
    journal_.Put(store_.Open(1, Type::kText).values, &datum, 1);
    Buffer out;
    journal_.Flush(out);
    return out.substr(sizeof(uint64_t));
  }

  // An authentic record, made as docs/formats.md describes.
  Buffer Sealed(uint8_t version, Bytes payload) {
    Buffer record(16, 's');
    platform::Aead aead(DeriveKey(DeriveKey(key_.All().at(0), "log"), "log record", record));
    Envelope::Seal(aead, version, ++sealed_, record, [&] { record += payload; });
    return record;
  }

  bool Recovers(Log& log, Bytes record) { return log.Recover(Framed(record), recovered_) == 0; }

  const DataKeys key_{platform::Key(Buffer(32, 'k'))};
  MappingStore store_{0};
  MappingStore recovered_{0};
  uint64_t sealed_ = 0;
  Log log_{key_};
  Log successor_{key_};
  Journal journal_{log_};
};

TEST_F(LogTest, NoDamagedRecordIsAuthentic) {
  const Buffer record = RecordOf("secret");
  EXPECT_EQ(record.find("secret"), Buffer::npos);
  for (size_t i = 0; i < record.size(); i++) {
    Buffer altered = record;
    altered[i] = static_cast<char>(altered[i] ^ 2);
    ASSERT_FALSE(Recovers(successor_, altered));
    ASSERT_FALSE(Recovers(successor_, record.substr(0, i)));
  }
  Log stranger{ZeroKeys()};
  EXPECT_FALSE(Recovers(stranger, record));
  EXPECT_TRUE(Contents(recovered_.Open(1, Type::kText).values).empty());
  EXPECT_TRUE(Recovers(successor_, record));
  EXPECT_EQ(Contents(recovered_.Open(1, Type::kText).values)[0], "secret");
}

TEST_F(LogTest, ReadsTheDocumentedLayoutAndNoOtherVersion) {
  const Buffer payload = Buffer("\0\1\x09\0\0\0\0\0\0\0\7\0\0\0\1\0\0\0\2hi", 21) + Buffer(30, '\0');
  EXPECT_EQ(StateOf([&] { EXPECT_FALSE(Recovers(successor_, Sealed(2, payload))); }), "0A000");
  EXPECT_TRUE(Recovers(successor_, Sealed(1, payload)));
  EXPECT_EQ(Contents(recovered_.Open(1, Type::kText).values)[7], "hi");
  EXPECT_EQ(StateOf([&] { EXPECT_FALSE(Recovers(successor_, Sealed(1, payload.substr(0, 25)))); }), "XX001");
}

TEST_F(LogTest, ReplayBringsNoDeletedValueBack) {
  const Buffer record = RecordOf("erased");
  Partition& recovered = recovered_.Open(1, Type::kText).values;
  ASSERT_TRUE(Recovers(log_, record));
  EXPECT_TRUE(Contents(recovered).empty());
  ASSERT_TRUE(Recovers(successor_, record));
  ASSERT_EQ(Contents(recovered).size(), 1U);
  Partition::Editor(recovered).Delete(0);
  ASSERT_TRUE(Recovers(successor_, record));
  EXPECT_TRUE(Contents(recovered).empty());
}

TEST_F(LogTest, RollBackKeepsEarlierPuts) {
  Partition& partition = store_.Open(1, Type::kText).values;
  std::array values{Datum::Of("kept"), Datum::Of("lost")};
  journal_.Put(partition, values.data(), 1);
  const Journal::Mark mark = journal_.mark();
  journal_.Put(partition, &values[1], 1);
  journal_.RollBack(mark);
  ASSERT_TRUE(Recovers(successor_, RecordOf("next")));
  const std::map<uint64_t, Buffer> expected{{0, "kept"}, {2, "next"}};
  EXPECT_TRUE(Contents(partition) == expected);
  EXPECT_TRUE(Contents(recovered_.Open(1, Type::kText).values) == expected);
}

}  // namespace
}  // namespace fedb
