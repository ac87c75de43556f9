#include "enclave/collection.h"

#include "testing.h"

namespace fedb {
namespace {

Buffer Groups(std::initializer_list<uint64_t> numbers) {
  Buffer out;
  for (const uint64_t number : numbers) {
    Append(out, number);
  }
  return out;
}

class CollectionTest : public testing::Test {
 protected:
  void Put(size_t count) {
    Partition::Editor(store.Open(7, Type::kInteger).values).Put(count, [] { return Bytes("abcd"); });
  }

  Buffer Listed(uint64_t from) {
    Buffer out;
    ListSlots(store, 7, from, out);
    return out;
  }

  MappingStore store{1020};
};

TEST_F(CollectionTest, FreesExactlyTheGivenSlots) {
  Put(6);
  EXPECT_EQ(Listed(0), Groups({960, uint64_t{0xF} << 60, 1024, 0b11}));
  FreeSlots(store, 7, Groups({960, uint64_t{0b0101} << 60, 1024, 0b110}));
  EXPECT_EQ(Listed(0), Groups({960, uint64_t{0b1010} << 60, 1024, 0b1}));
  EXPECT_EQ(Listed(1024), Groups({1024, 0b1}));
  EXPECT_EQ(Listed(UINT64_MAX), "");
}

TEST_F(CollectionTest, ListsWholeGroupsThoughPagesEndInsideThem) {
  // The groups around the end of the first list have two values each, which do not fit one page.
  Partition& values = store.Open(7, Type::kBytea).values;
  const Buffer large(PageValues::kMaxWeight, 'v');
  Buffer expected;
  for (uint64_t group = 0; group < 4200; group++) {
    const bool divided = group > 4090 && group < 4100;
    Partition::Editor(values).Restore(64 * group, divided ? 2 : 1, [&] { return divided ? Bytes(large) : "v"; });
    expected += Groups({64 * group, divided ? 0b11U : 0b1U});
  }
  const Buffer first = Listed(0);
  ASSERT_LT(first.size(), expected.size());
  const uint64_t next = Load<uint64_t>(&first[first.size() - 16]) + 64;
  EXPECT_TRUE(first + Listed(next) == expected);
}

TEST_F(CollectionTest, MemoryLevelsOffThoughEachRoundLeavesAValue) {
  constexpr uint64_t kRoundSlots = 8 * Partition::kPageSlots;
  const size_t empty = store.memory().used();
  size_t one_round = 0;
  for (uint64_t first = 1020; first < 40 * kRoundSlots; first += kRoundSlots) {
    const Buffer value(100, 'v');
    Partition::Editor(store.Open(7, Type::kText).values).Put(kRoundSlots, [&] { return Bytes(value); });
    one_round = one_round == 0 ? store.memory().used() - empty : one_round;
    FreeSlots(store, 7, Listed(first + 1));
  }
  EXPECT_EQ(Partition::View(store.Find(7)->values).live_values(), 40);
  EXPECT_LT(store.memory().used() - empty, one_round / 2);
}

TEST_F(CollectionTest, RefusesMalformedCalls) {
  Put(1);
  EXPECT_THROW(FreeSlots(store, 0, ""), Error);
  EXPECT_THROW(FreeSlots(store, 65536 + 7, ""), Error);
  EXPECT_THROW(FreeSlots(store, 7, Groups({960})), Error);
  EXPECT_THROW(FreeSlots(store, 7, Groups({UINT64_MAX, 1})), Error);
}

}  // namespace
}  // namespace fedb
