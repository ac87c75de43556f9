#include "store_testing.h"

namespace fedb {
namespace {

platform::Key KeyOf(char letter) { return platform::Key(Buffer(platform::Key::kSize, letter)); }

// Each letter is a key. Gives the number of the newest, or else an SQLSTATE.
std::string Offer(DataKeys& keys, Bytes letters, bool may_add = true) {
  std::vector<platform::Key> offered;
  std::transform(letters.begin(), letters.end(), std::back_inserter(offered), KeyOf);
  std::string number;
  const std::string state = StateOf([&] { number = std::to_string(keys.Admit(offered, may_add)); });
  return number.empty() ? state : number;
}

// Gives the FID to go on from.
uint64_t Renew(Started& started, uint64_t from) {
  Buffer out;
  started.checkpoints.Renew(from, out);
  return Reader(out).Read<uint64_t>();
}

TEST(RotationTest, OnlyTheNewestKeyAddsOrRetires) {
  DataKeys keys;
  EXPECT_EQ(Offer(keys, "a", false), "28000");
  EXPECT_EQ(Offer(keys, "a"), "1");
  EXPECT_EQ(Offer(keys, "ab", false), "28000");
  EXPECT_EQ(Offer(keys, "abc"), "3");
  EXPECT_EQ(Offer(keys, "b"), "2");
  EXPECT_EQ(Offer(keys, "abx"), "28000");
  EXPECT_FALSE(keys.IsRetired(1));
  EXPECT_EQ(Offer(keys, "bc"), "3");
  EXPECT_TRUE(keys.IsRetired(1));
  EXPECT_FALSE(keys.IsRetired(2));
  EXPECT_EQ(Offer(keys, "a"), "28000");
  EXPECT_EQ(Offer(keys, "abc"), "3");
  EXPECT_EQ(keys.All().size(), 2U);
}

TEST(RotationTest, RenewingOutlastsFailuresAndStartsInLittleMemory) {
  constexpr size_t kMemory = 1 << 20;
  const DataKeys old_key(KeyOf('a'));
  const DataKeys new_key(KeyOf('b'));
  DataKeys both;
  Offer(both, "ab");
  Started first({}, MemoryPool::kUnlimited, testing::TempDir(), old_key);
  PutMany(first.values(), 40 * kFrameSlots);
  PutOne(first.values(2, Type::kInteger), "1234");
  const Model expected = Contents(first.values());
  Stored stored = first.Checkpoint();
  const auto read = [&](const DataKeys& keys) {
    Started reader(stored, MemoryPool::kUnlimited, testing::TempDir(), keys);
    EXPECT_TRUE(Contents(reader.values()) == expected);
    EXPECT_EQ(GetOne(reader.values(2, Type::kInteger), 0), "1234");
  };

  for (uint64_t from = 1; from != 0;) {
    EXPECT_EQ(StateOf([&] { read(new_key); }), "XX001");
    Started next(stored, kMemory, testing::TempDir(), both);
    for (int step = 0; step < 15 && from != 0; step++) {
      from = Renew(next, from);
    }
    next.Write();  // It never commits.
    EXPECT_TRUE(Contents(next.values()) == expected);
    stored = next.Checkpoint();
  }
  read(new_key);
  EXPECT_EQ(stored.blocks.size(), first.host->stored().blocks.size());
  EXPECT_EQ(StateOf([&] { read(old_key); }), "XX001");
}

TEST(RotationTest, AnEmptyManifestIsRenewedToo) {
  DataKeys keys(KeyOf('a'));
  Started started({}, MemoryPool::kUnlimited, testing::TempDir(), keys);
  started.Checkpoint();
  Offer(keys, "ab");
  EXPECT_FALSE(started.checkpoints.Begin());
  EXPECT_EQ(Renew(started, 0), 0U);
  started.Write();
  EXPECT_TRUE(started.checkpoints.Begin());
  const DataKeys new_key(KeyOf('b'));
  const Started next(started.Checkpoint(), MemoryPool::kUnlimited, testing::TempDir(), new_key);
  EXPECT_FALSE(started.checkpoints.Begin());
}

}  // namespace
}  // namespace fedb
