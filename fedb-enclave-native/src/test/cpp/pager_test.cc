#include "exec/probe.h"
#include "store_testing.h"
#include "value/order.h"

namespace fedb {
namespace {

constexpr size_t kMemory = 2 << 20;

class PagerTest : public testing::Test {
 protected:
  static constexpr size_t kSize = 100;
  static constexpr size_t kCount = 10 * kMemory / kSize;

  size_t used() { return started_.store.memory().used(); }

  // Gives how many pages came from the cache.
  size_t Scan(const Partition& partition) {
    const size_t before = started_.host->cache_reads;
    for (uint64_t from = 0, end = Partition::View(partition).next_slot(); from < end;) {
      from = Partition::View(partition).ScanPage(from, end, [](uint64_t /*slot*/, Bytes /*value*/) {});
    }
    return started_.host->cache_reads - before;
  }

  Started started_{{}, kMemory};
  Partition& values_ = started_.values();
};

TEST_F(PagerTest, HoldsTenTimesItsMemory) {
  // Pages that are being read or written come on top.
  const size_t most = kMemory + 2 * PageValues::kMaxWeight;
  PutMany(values_, kCount, kSize);
  EXPECT_LE(used(), most);
  auto random = SeededRandom();
  for (int round = 0; round < 3; round++) {
    std::vector<uint64_t> slots(1000);
    std::generate(slots.begin(), slots.end(), [&] { return random() % kCount; });
    const size_t before = started_.host->cache_reads;
    size_t found = 0;
    Partition::View(values_).Get(
        slots.size(), [&](size_t i) { return values_.FidOf(slots[i]); },
        [&](size_t i, Bytes value) {
          found += value == ValueOf(slots[i], kSize) ? 1 : 0;
          ASSERT_LE(used(), most);
        });
    EXPECT_EQ(found, slots.size());
    EXPECT_LE(started_.host->cache_reads - before, kCount / kFrameSlots + 1) << "a batch reads a page once";
  }
}

TEST_F(PagerTest, AScanKeepsItsShareAndASmallColumnMovesIn) {
  const size_t pages = 4 * kMemory / (48 * kFrameSlots);
  PutMany(values_, pages * kFrameSlots);
  Partition& small = started_.values(2);
  PutMany(small, 3 * kFrameSlots);
  for (int round = 0; round < 3; round++) {
    EXPECT_LT(Scan(values_), pages * 7 / 8);
  }
  PutMany(values_, pages * kFrameSlots);
  EXPECT_GT(Scan(small), 0U);
  for (int round = 0; round < 200; round++) {
    Scan(small);
  }
  EXPECT_EQ(Scan(small), 0U);
}

TEST_F(PagerTest, ReadsSmallPagesSeveralAtOnce) {
  Partition& numbers = started_.values(2, Type::kInteger);
  const uint64_t count = 1000 * kFrameSlots;
  Partition::Editor(numbers).Put(count, [] { return Bytes("1234"); });
  const Partition::View view(numbers);
  for (uint64_t from = 0; from < count;) {
    from = view.ScanPage(from, count, [](uint64_t /*slot*/, Bytes /*value*/) {});
  }
  EXPECT_GT(started_.host->cache_reads, 4 * started_.host->cache_calls);
}

TEST_F(PagerTest, AnIndexLargerThanMemoryFindsKeysAndForgetsThem) {
  const size_t count = 60'000;
  PutMany(values_, count);
  Index& index = started_.store.Find(1)->index;
  const auto find = [&](const Buffer& prefix) { return index.Find({KeyRange::StartingWith(kKeyOfValue + prefix)}); };
  std::vector<uint64_t> expected;
  for (uint64_t slot = 0; slot < count; slot++) {
    if (ValueOf(slot).substr(0, 3) == "777") {
      expected.push_back(slot);
    }
  }
  ASSERT_GT(expected.size(), 10U);
  EXPECT_EQ(find("777").slots, expected);
  EXPECT_EQ(find("777").scan_from, count);
  EXPECT_LE(started_.store.memory().used(MemoryPool::kIndexes), kMemory / 4);
  Partition::Editor(values_).Delete(expected[3]);
  expected.erase(expected.begin() + 3);
  started_.Checkpoint();
  EXPECT_EQ(find("777").slots, expected);
}

TEST_F(PagerTest, AProbeWithTooManyMatchesLowersItsHorizon) {
  ProbeSlot probe{&started_.store.Open(2, Type::kBoolean), {}, false};
  probe.predicate = {Expr::Kind::kColumn, Type::kBoolean, Op::kAnd, false, false, 0, 0, {}};
  Partition::Editor(probe.column->values).Put(5'000'000, [] { return Bytes("\1"); });
  Budget budget(started_.store.memory());
  Arena arena(budget);
  Evaluator evaluator(nullptr, budget, arena);
  const Matches matches = Probe(probe, evaluator);
  EXPECT_LT(matches.horizon, 5'000'000U);
  EXPECT_EQ(matches.count, matches.horizon);
}

TEST(BudgetTest, AGreedyStatementDisplacesPagesAndFailsAlone) {
  constexpr size_t kLimit = 16 << 20;
  Started started({}, kLimit);
  MemoryPool& pool = started.store.memory();
  PutMany(started.values(), 14'000, 1000);
  {
    Budget greedy(pool);
    Charge charge(greedy);
    while (charge.TrySet(charge.bytes() + 100'000)) {
      ASSERT_LE(pool.used(), kLimit);
    }
    EXPECT_GT(charge.bytes(), kLimit / 2);
    EXPECT_EQ(StateOf([&] { charge.Set(kLimit); }), "53200");
    Budget modest(pool);
    EXPECT_TRUE(Charge(modest).TrySet(300'000));
    EXPECT_EQ(GetOne(started.values(), 5), ValueOf(5, 1000));
  }
  EXPECT_EQ(pool.used(MemoryPool::kStatements), 0U);
}

TEST(CacheTest, WithoutItsDirectoryOnlyCheckpointedPagesGoOut) {
  Started started({}, kMemory, testing::TempDir() + "/no/such/directory");
  Partition& values = started.values();
  for (int round = 0; round < 8; round++) {
    PutMany(values, 20'000);
    started.Checkpoint();
  }
  EXPECT_LE(started.store.memory().used(), kMemory);
  EXPECT_EQ(StateOf([&] { PutMany(values, 100'000); }), "58030");
  const Model contents = Contents(values);
  EXPECT_EQ(contents.size(), 160'000U);
  EXPECT_TRUE(
      std::all_of(contents.begin(), contents.end(), [](auto& each) { return each.second == ValueOf(each.first); }));
}

TEST(CacheTest, GivesBackOnlyWhatWasWritten) {
  struct Swapping : TestHost {
    Buffer ReadCached(const std::vector<uint64_t>& ids) override { return TestHost::ReadCached({ids[0] + offset}); }
    uint64_t offset = 0;
  } host;
  Cache cache(&host);
  Cache::Block first = cache.Write("first secret");
  const Cache::Block second = cache.Write("second secret");
  EXPECT_EQ(cache.Read(first), "first secret");
  EXPECT_EQ(host.ReadCached({first.id()}).find("secret"), Buffer::npos);
  host.offset = -1;
  EXPECT_EQ(StateOf([&] { cache.Read(second); }), "XX001");
  first = {};
  EXPECT_EQ(host.ReadCached({second.id()}), Framed(""));
  EXPECT_EQ(StateOf([&] { cache.Read(second); }), "XX001");
}

TEST(DirectoryTest, TheGapsThatRestoresLeaveTakeNoMemory) {
  const Model values{{5, "early"}, {uint64_t{1} << 32, "later"}, {kSlotEnd - 9, "last"}};
  Started first;
  for (const auto& [slot, value] : values) {
    RestoreOne(first.values(), slot, value);
  }
  const size_t used = first.store.memory().used(MemoryPool::kDirectories);
  EXPECT_LT(used, 100'000U);
  EXPECT_TRUE(Contents(Started(first.Checkpoint()).values()) == values);

  Partition::Editor(first.values()).Delete(uint64_t{1} << 32);
  EXPECT_TRUE(Contents(Started(first.Checkpoint()).values()) == (Model{{5, "early"}, {kSlotEnd - 9, "last"}}));
  EXPECT_LT(first.store.memory().used(MemoryPool::kDirectories), used - 10'000);
}

}  // namespace
}  // namespace fedb
