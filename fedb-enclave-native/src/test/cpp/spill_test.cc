#include <set>

#include "exec/row_spool.h"
#include "exec/sorter.h"
#include "exec/tail.h"
#include "store/mapping_store.h"
#include "testing.h"

namespace fedb {
namespace {

constexpr size_t kSpillMemory = 2 << 20;

class MapHost : public platform::Host {
 public:
  void WriteCached(Bytes written) override {
    Require(blocks.size() < room, sqlstate::kDiskFull, "full");
    for (Reader in(written); !in.done(); writes++) {
      const auto id = in.Read<uint64_t>();
      sizes.insert((blocks[id] = in.Sized()).size());
    }
  }

  Buffer ReadCached(const std::vector<uint64_t>& ids) override {
    Buffer out;
    for (const uint64_t id : ids) {
      AppendSized(out, [&] { out += blocks.at(id); });
    }
    return out;
  }

  void EraseCached(uint64_t id) noexcept override { blocks.erase(id); }
  Buffer ReadStored(const std::vector<uint64_t>& /*ids*/) override { return {}; }

  std::map<uint64_t, Buffer> blocks;
  std::set<size_t> sizes;
  size_t writes = 0;
  size_t room = SIZE_MAX;
};

Expr Column(uint32_t index, Type type) { return {Expr::Kind::kColumn, type, Op::kAnd, false, false, 0, index, {}}; }

const Expr kNumber = Column(0, Type::kBigint);
const Expr kSmall = Column(1, Type::kNumeric);
const Expr kText = Column(2, Type::kText);
const Expr kReal = Column(3, Type::kDouble);

Aggregate AggregateOf(Aggregate::Function function, Type type, const Expr& argument, bool distinct = false,
                      Sort order = {}) {
  return {function, type, distinct, argument, std::nullopt, 0, std::move(order), std::nullopt};
}

Buffer Describe(const Chunk& chunk, Row row) {
  Buffer text;
  for (size_t column = 0; column < chunk.width; column++) {
    const Datum& value = chunk.columns[column][row];
    text += value.has_bytes ? Buffer(value.bytes()) : std::to_string(value.integer) + "e" + std::to_string(value.scale);
    text += value.null ? " null|" : "|";
  }
  return text;
}

// Sixteen rows, with repeats, NULLs and numerics that are equal but look different. A few texts span several blocks.
Chunk RandomRows(std::mt19937_64& random, Arena& arena) {
  return BuildChunk(4, 16, arena, [&](size_t /*row*/, size_t column) {
    const auto draw = static_cast<int64_t>(random() % 9000);
    if (draw % 50 == 0) {
      return Datum::Null();
    }
    switch (column) {
      case 0:
        return Datum::Integer(draw);
      case 1:
        return draw % 2 == 0 ? numeric::Small(draw % 7, 0) : numeric::Small(draw % 7 * 10, 1);
      case 2:
        return Datum::Of(arena.Copy("secret" + std::to_string(draw) + Buffer(draw % 1500 == 1 ? 20'000 : 900, 'x')));
      default:
        return Datum::Real(1 / static_cast<double>(draw));
    }
  });
}

class SpillTest : public testing::Test {
 protected:
  // Feeds ten times the memory.
  static std::vector<Buffer> Run(
      const Operator& op, Budget& budget, const std::function<void()>& after_input = [] {}) {
    const std::vector<Operator> operators{op};
    Arena lasting(budget);
    Evaluator evaluator(nullptr, budget, lasting);
    Tail tail(operators, evaluator, budget);
    auto random = SeededRandom();
    for (size_t rows = 0; rows < 10 * kSpillMemory / 900; rows += 16, evaluator.Reset()) {
      tail.Feed(RandomRows(random, evaluator.scratch()));
    }
    after_input();
    std::vector<Buffer> result;
    for (; const auto chunk = tail.Drain(); evaluator.Reset()) {
      for (const Row row : *chunk) {
        result.push_back(Describe(*chunk, row));
      }
    }
    return result;
  }

  void ExpectAsInMemory(const Operator& op) {
    Budget unlimited(SIZE_MAX);
    const size_t writes = host_->writes;
    const std::vector<Buffer> expected = Run(op, unlimited);
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(Run(op, budget_) == expected);
    EXPECT_GT(host_->writes, writes);
    EXPECT_TRUE(host_->blocks.empty());
  }

  const Sort by_text_{{{kText, {true, true}}}};
  const std::shared_ptr<MapHost> host_ = std::make_shared<MapHost>();
  MappingStore store_{0, kSpillMemory, host_};
  std::atomic<bool> interrupted_{false};
  Budget budget_{store_.memory(), &interrupted_};
};

TEST_F(SpillTest, SortsStayStable) {
  ExpectAsInMemory(Sort{{{kSmall, {}}}});
  ExpectAsInMemory(by_text_);
}

TEST_F(SpillTest, GroupsKeepTheirOrderAndThatOfTheirRows) {
  using Function = Aggregate::Function;
  ExpectAsInMemory(
      Group{{kText, kSmall},
            {AggregateOf(Function::kSum, Type::kDouble, kReal), AggregateOf(Function::kFirst, Type::kBigint, kNumber),
             AggregateOf(Function::kSum, Type::kNumeric, kSmall, true),
             AggregateOf(Function::kCount, Type::kBigint, kNumber, true)},
            {{true, true}, {true, false}, {false, true}, {false, false}}});
}

TEST_F(SpillTest, DistinctAndOrderedAggregates) {
  using Function = Aggregate::Function;
  ExpectAsInMemory(Group{{kSmall},
                         {AggregateOf(Function::kCount, Type::kBigint, kText, true),
                          AggregateOf(Function::kMode, Type::kText, kText, false, by_text_)},
                         {{true}}});
}

TEST_F(SpillTest, ASpoolGivesItsRowsInOrderEachTime) {
  RowSpool spool(budget_);
  Arena arena(budget_);
  auto random = SeededRandom();
  std::vector<Buffer> added;
  const auto describe = [](const Chunk& chunk, std::vector<Buffer>& out) {
    std::transform(chunk.begin(), chunk.end(), std::back_inserter(out), [&](Row row) { return Describe(chunk, row); });
  };
  for (; added.size() < 2 * kSpillMemory / 900; arena.Reset()) {
    const Chunk chunk = RandomRows(random, arena);
    spool.Add(chunk);
    describe(chunk, added);
  }
  for (int pass = 0; pass < 2; pass++) {
    std::vector<Buffer> given;
    spool.ForEach([&](const Chunk& chunk) {
      describe(chunk, given);
      return true;
    });
    EXPECT_TRUE(given == added);
  }
  spool.Clear();
  EXPECT_TRUE(host_->blocks.empty());
}

TEST_F(SpillTest, TheHostSeesNeitherValuesNorTheLengthsOfShortOnes) {
  const auto blocks_written = [&](const Buffer& text) {
    const size_t before = host_->writes;
    Sorter sorter(budget_, Sorter::ShortestKey(by_text_));
    const Datum value = Datum::Of(text);
    const Vector column = Vector::Constant(&value);
    for (uint64_t i = 0; i < 20'000; i++) {
      Buffer key = text;
      Append(key, i);
      sorter.Add(key, &column, 1, 0);
    }
    for (const auto& [id, block] : host_->blocks) {
      EXPECT_EQ(block.find("secret"), Buffer::npos);
    }
    return host_->writes - before;
  };
  const size_t blocks = blocks_written("secret");
  EXPECT_GT(blocks, 0);
  EXPECT_EQ(blocks_written("secret" + Buffer(26, 'x')), blocks);
  EXPECT_EQ(host_->sizes.size(), 1);
}

TEST_F(SpillTest, AFailureLeavesNoBlockBehind) {
  const auto state_after = [&](const std::function<void()>& after_input) {
    std::string state = StateOf([&] { Run(by_text_, budget_, after_input); });
    EXPECT_TRUE(host_->blocks.empty());
    return state;
  };
  EXPECT_EQ(state_after([&] { host_->blocks.begin()->second[100] ^= 1; }), "XX001");
  EXPECT_EQ(state_after([&] { host_->blocks.begin()->second = host_->blocks.rbegin()->second; }), "XX001");
  EXPECT_EQ(state_after([&] { interrupted_ = true; }), "57014");
  interrupted_ = false;
  host_->room = 100;
  EXPECT_EQ(state_after([] {}), "53100");
}

}  // namespace
}  // namespace fedb
