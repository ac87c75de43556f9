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
