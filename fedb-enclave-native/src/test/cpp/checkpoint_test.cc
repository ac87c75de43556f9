#include <set>

#include "store_testing.h"

namespace fedb {
namespace {

size_t BytesOf(const Stored& stored) {
  size_t bytes = 0;
  for (const auto& [id, block] : stored.blocks) {
    bytes += block.size();
  }
  return bytes;
}

std::multiset<size_t> SizesOf(const Stored& stored) {
  std::multiset<size_t> sizes{stored.manifest.size()};
  for (const auto& [id, block] : stored.blocks) {
    sizes.insert(block.size());
  }
  return sizes;
}

std::string StateOfReading(const Stored& stored) {
  return StateOf([&] { Contents(Started(stored).values()); });
}

TEST(CheckpointTest, WritesOnlyWhatChangedAndReadsOnlyWhatIsNeeded) {
  Started first;
  PutMany(first.values(), 10 * kFrameSlots);
  PutOne(first.values(2, Type::kInteger), "1234");
  first.Checkpoint();
  EXPECT_EQ(first.written, 10U + 1 + 2);
  EXPECT_FALSE(first.checkpoints.Begin());
  Partition::Editor(first.values()).Delete(5000);
  const Stored stored = first.Checkpoint();
  EXPECT_EQ(first.written, 2U);
  EXPECT_EQ(stored.blocks.size(), 13U);

  Started second(stored);
  EXPECT_EQ(second.host->stored_reads, 2U);
  EXPECT_EQ(Partition::View(second.values()).live_values(), 10 * kFrameSlots - 1);
  EXPECT_EQ(GetOne(second.values(), 7), ValueOf(7));
  EXPECT_EQ(second.host->stored_reads, 3U);
  while (second.checkpoints.Warm()) {
  }
  EXPECT_TRUE(Contents(second.values()) == Contents(first.values()));
  EXPECT_EQ(GetOne(second.values(2, Type::kInteger), 0), "1234");
  EXPECT_EQ(second.host->stored_reads, 13U);
  EXPECT_FALSE(second.checkpoints.Begin());
  EXPECT_EQ(PutOne(second.values(), "next"), 10 * kFrameSlots);
}

TEST(CheckpointTest, StorageFollowsTheLiveValues) {
  Started started;
  PutMany(started.values(), 20 * kFrameSlots);
  const size_t full = BytesOf(started.Checkpoint());
  for (uint64_t slot = 0; slot < 20 * kFrameSlots; slot += 100) {
    Partition::Editor(started.values()).DeleteRange(slot + 1, slot + 100);
  }
  Started next(started.Checkpoint());
  EXPECT_LT(BytesOf(next.host->stored()), full / 30);
  Partition::Editor(next.values()).DeleteRange(0, kSlotEnd);
  EXPECT_TRUE(next.Checkpoint().blocks.empty());
  EXPECT_EQ(next.host->stored_reads, 1U);
  EXPECT_LT(next.store.memory().used(), 100U);
}

TEST(CheckpointTest, ShortValuesDoNotShowTheirLength) {
  const auto sizes = [](size_t length) {
    Started started;
    const Buffer value(length, 's');
    Partition::Editor(started.values()).Put(3000, [&] { return Bytes(value); });
    const Stored stored = started.Checkpoint();
    EXPECT_EQ(stored.blocks.begin()->second.find("ssssssss"), Buffer::npos);
    return SizesOf(stored);
  };
  EXPECT_EQ(sizes(0), sizes(32));
  EXPECT_NE(sizes(32), sizes(64));
}

TEST(CheckpointTest, LongValuesGetPagesOfTheirOwnInAnyOrder) {
  auto random = SeededRandom();
  Model model;
  for (uint64_t slot = 1000; slot < 1100; slot++) {
    model[slot] = ValueOf(slot, random() % 3 == 0 ? random() % 400'000 : 10);
  }
  std::vector<std::pair<uint64_t, Buffer>> shuffled(model.begin(), model.end());
  std::shuffle(shuffled.begin(), shuffled.end(), random);
  Stored stored;
  for (size_t i = 0; i < shuffled.size();) {
    Started started(stored, 4 << 20);
    for (const size_t end = i + 25; i < end; i++) {
      RestoreOne(started.values(), shuffled[i].first, shuffled[i].second);
    }
    stored = started.Checkpoint();
  }
  EXPECT_TRUE(Contents(Started(stored, 4 << 20).values()) == model);
  EXPECT_LT(*SizesOf(stored).rbegin(), 450'000U);
}

TEST(CheckpointTest, StartsAgainIfReplayMovesValuesBetweenPages) {
  Started started;
  RestoreOne(started.values(), 1, "low");
  RestoreOne(started.values(), 3, "high");
  Stored stored;
  started.checkpoints.Begin();
  RestoreOne(started.values(), 2, Buffer(300'000, 'x'));
  EXPECT_EQ(StateOf([&] { started.Step(stored); }), "40001");
  EXPECT_EQ(StateOf([&] { started.checkpoints.Commit(); }), "08P01");
  EXPECT_EQ(Contents(Started(started.Checkpoint()).values()).size(), 3U);
}

TEST(CheckpointTest, IsRightWhateverBecameOfEarlierOnes) {
  auto random = SeededRandom();
  Started started({}, 4 << 20);
  Partition& values = started.values();
  RestoreOne(values, PageDirectory::kTableSlots - 5000, "near the end of a table");
  for (int round = 0; round < 40; round++) {
    const uint64_t first = PutMany(values, random() % 1500, random() % 8 == 0 ? 1500 : 20);
    const uint64_t from = first - random() % 6000;
    Partition::Editor(values).DeleteRange(from, from + random() % 2500);
    Stored abandoned = started.host->stored();
    switch (random() % 4) {
      case 0:
        started.checkpoints.Begin();
        started.Step(abandoned);
        break;
      case 1:
        started.Write();
        break;
      case 2:
        started.host->Commit(started.Write());
        break;
      default:
        Started next(started.Checkpoint());
        ASSERT_TRUE(Contents(next.values()) == Contents(values));
        ASSERT_EQ(next.host->stored_reads, next.host->stored().blocks.size()) << "a block was left behind";
    }
  }
}

TEST(CheckpointTest, RefusesAChangedSwappedDroppedOrOlderBlock) {
  Started started;
  PutMany(started.values(), 2 * kFrameSlots);
  const Stored old = started.Checkpoint();
  Started fork(old);
  Partition::Editor(fork.values()).Delete(2);
  Model others = fork.Checkpoint().blocks;
  others.insert(old.blocks.begin(), old.blocks.end());
  Partition::Editor(started.values()).Delete(1);
  const Stored stored = started.Checkpoint();
  others.insert(stored.blocks.begin(), stored.blocks.end());
  ASSERT_EQ(StateOfReading(stored), "ok");
  auto random = SeededRandom();
  for (const auto& [id, block] : stored.blocks) {
    Stored altered = stored;
    altered.blocks.erase(id);
    EXPECT_EQ(StateOfReading(altered), "XX001");
    for (const auto& [other_id, other] : others) {
      altered.blocks[id] = other;
      EXPECT_EQ(StateOfReading(altered), other_id == id ? "ok" : "XX001");
    }
    for (const size_t at : {size_t{0}, size_t{16}, size_t{20}, 25 + random() % 100, block.size() - 1}) {
      (altered.blocks[id] = block)[at] ^= 1;
      EXPECT_EQ(StateOfReading(altered), "XX001");
    }
    EXPECT_EQ(StateOfReading({stored.blocks, block}), "XX001");
  }
  EXPECT_EQ(StateOfReading({stored.blocks, old.manifest}), "XX001");
  EXPECT_EQ(StateOfReading({stored.blocks, "junk"}), "XX001");
}

// Seals as docs/storage.md describes.
Buffer BlockOf(uint64_t id, const Buffer& payload, uint8_t version = 1) {
  Buffer block(16, 's');
  platform::Aead aead(DeriveKey(DeriveKey(platform::Key(), "page"), "page block", block));
  Envelope::Seal(aead, version, id, block, [&] { block += payload; });
  return block;
}

template <typename... Fields>
Buffer Packed(Fields... fields) {
  Buffer out;
  (Append(out, fields), ...);
  return out;
}

TEST(CheckpointTest, ReadsTheDocumentedLayoutAndNoOtherVersion) {
  const uint64_t fid = uint64_t{1} << 48;
  const std::array payloads{
      Packed('M', uint64_t{0}, uint16_t{1}, uint8_t{10}, uint64_t{9}, 2U, 1U, 0U, uint64_t{11}),
      Packed('T', fid, 0U, uint16_t{2}, uint64_t{12}),
      Packed('P', fid, uint64_t{0b10100}) + Buffer(120, '\0') + Packed(2U, 1U) + "hi!" + Buffer(61, '\0')};
  const auto sealed = [](const std::array<Buffer, 3>& parts, uint8_t page_version) {
    return Stored{{{11, BlockOf(11, parts[1])}, {12, BlockOf(12, parts[2], page_version)}}, BlockOf(10, parts[0])};
  };
  EXPECT_TRUE(Contents(Started(sealed(payloads, 1)).values()) == (Model{{2, "hi"}, {4, "!"}}));
  EXPECT_EQ(StateOfReading(sealed(payloads, 2)), "0A000");
  EXPECT_EQ(StateOfReading({{}, BlockOf(10, payloads[0], 2)}), "0A000");

  // The sanitizers judge these: any SQLSTATE will do.
  auto random = SeededRandom();
  int refused = 0;
  for (int i = 0; i < 1500; i++) {
    auto damaged = payloads;
    damaged[i % 3] = Damaged(damaged[i % 3], random);
    refused += StateOfReading(sealed(damaged, 1)) == "ok" ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace fedb
