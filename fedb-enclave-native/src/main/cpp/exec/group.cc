#include "exec/group_table.h"
#include "exec/step.h"

namespace fedb {
namespace {

// Groups in a table until that is full. The rows of later groups are then sorted by a hash of their keys, grouped a few
// at a time, and their results sorted back into the order of first appearance. Each group still gets its rows in order.
class GroupStep final : public Step {
 public:
  GroupStep(const Group& group, Evaluator& evaluator, Budget& budget)
      : group_(group), evaluator_(evaluator), budget_(budget) {
    table_.emplace(group, evaluator, budget);
    // A set without keys has its group even if no row comes.
    const std::vector<Vector> nulls(group.keys.size(), Vector::Constant(&kNull));
    for (size_t set = 0; set < group.sets.size(); set++) {
      if (std::count(group.sets[set].begin(), group.sets[set].end(), true) == 0) {
        table_->Find(set, nulls.data(), 0);
      }
    }
  }

  void Process(Chunk& chunk) override {
    const Vector* all_keys = evaluator_.EvaluateAll(group_.keys, chunk);
    auto* groups = evaluator_.scratch().Allocate<size_t>(chunk.extent());
    auto* kept = evaluator_.scratch().Allocate<Row>(chunk.count);
    for (size_t set = 0; set < group_.sets.size(); set++) {
      Chunk rows = chunk;
      if (group_.keys.empty()) {
        std::fill_n(groups, chunk.extent(), set);
      } else {
        const Vector* keys = KeysOf(set, all_keys);
        const Arena::Mark mark = evaluator_.scratch().mark();
        const KeyTable::Key* sought = table_->KeysOf(set, keys, chunk);
        rows.Narrow(kept, [&](Row row) {
          if (table_->full()) {
            return FindOrDefer(set, sought[row], chunk, row, groups[row]);
          }
          groups[row] = table_->Find(sought[row], keys, row).number;
          return true;
        });
        evaluator_.scratch().Rewind(mark);
      }
      table_->AddRows(rows, groups);
    }
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    if (table_) {
      if (const Chunk chunk = table_->Drain(max_rows); chunk.count > 0) {
        return chunk;
      }
      if (deferred_) {
        GroupDeferred();
      }
      table_.reset();
    }
    return results_ ? results_->Take(max_rows, evaluator_.scratch()) : Chunk();
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  static constexpr Datum kNull = Datum::Null();

  // A deferred row's key has three words.
  enum Word : uint8_t { kHash, kArrival, kSet };

  static Bytes WordOf(Bytes key, Word word) { return key.substr(word * sizeof(uint64_t), sizeof(uint64_t)); }

  const Vector* KeysOf(size_t set, const Vector* all_keys) {
    auto* keys = evaluator_.scratch().Allocate<Vector>(group_.keys.size());
    for (size_t i = 0; i < group_.keys.size(); i++) {
      keys[i] = group_.sets[set][i] ? all_keys[i] : Vector::Constant(&kNull);
    }
    return keys;
  }

  // Tells whether the table has the row's group.
  bool FindOrDefer(size_t set, const KeyTable::Key& key, const Chunk& chunk, Row row, size_t& group) {
    if (const auto found = table_->LookUp(key)) {
      group = *found;
      return true;
    }
    if (!deferred_) {
      deferred_.emplace(budget_, 0);
    }
    key_.clear();
    Append<uint64_t>(key_, std::hash<Bytes>()(key.bytes));
    Append<uint64_t>(key_, deferred_->size());
    Append<uint64_t>(key_, set);
    deferred_->Add(key_, chunk.columns, chunk.width, row);
    return false;
  }

  void GroupDeferred() {
    results_.emplace(budget_, 0);
    table_.emplace(group_, evaluator_, budget_);
    Arena arena(budget_);
    std::vector<Bytes> keys(kChunkRows);
    Buffer last_hash;
    for (;; arena.Reset()) {
      const Chunk chunk = deferred_->Take(keys.size(), arena, keys.data());
      // The table's groups are complete where the hash first changes.
      const Row* change =
          std::find_if(chunk.begin(), chunk.end(), [&](Row row) { return WordOf(keys[row], kHash) != last_hash; });
      const auto before = static_cast<size_t>(change - chunk.begin());
      AddDeferred({chunk.columns, chunk.width, chunk.rows, before}, keys.data());
      if (before < chunk.count || chunk.count == 0) {
        MoveToResults();
      }
      if (chunk.count == 0) {
        return;
      }
      AddDeferred({chunk.columns, chunk.width, change, chunk.count - before}, keys.data());
      last_hash = WordOf(keys[chunk.count - 1], kHash);
    }
  }

  void AddDeferred(const Chunk& chunk, const Bytes* sort_keys) {
    if (chunk.count == 0) {
      return;
    }
    const Vector* all_keys = evaluator_.EvaluateAll(group_.keys, chunk);
    auto* groups = evaluator_.scratch().Allocate<size_t>(chunk.extent());
    for (const Row row : chunk) {
      const auto set = Load<uint64_t>(WordOf(sort_keys[row], kSet).data());
      const KeyTable::Found found = table_->Find(set, KeysOf(set, all_keys), row);
      groups[row] = found.number;
      if (found.added) {
        arrivals_.emplace_back(WordOf(sort_keys[row], kArrival));
      }
    }
    table_->AddRows(chunk, groups);
    evaluator_.Reset();
  }

  // Leaves the table empty.
  void MoveToResults() {
    for (size_t group = 0; group < arrivals_.size(); evaluator_.Reset()) {
      const Chunk chunk = table_->Drain(kChunkRows);
      for (const Row row : chunk) {
        results_->Add(arrivals_[group++], chunk.columns, chunk.width, row);
      }
    }
    arrivals_.clear();
    table_.emplace(group_, evaluator_, budget_);
  }

  const Group& group_;
  Evaluator& evaluator_;
  Budget& budget_;
  std::optional<GroupTable> table_;
  std::optional<Sorter> deferred_;
  std::vector<Buffer> arrivals_;  // Of the first row of each group that the table has of those.
  std::optional<Sorter> results_;
  Buffer key_;
};

}  // namespace

std::unique_ptr<Step> MakeGroupStep(const Group& group, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<GroupStep>(group, evaluator, budget);
}

}  // namespace fedb
