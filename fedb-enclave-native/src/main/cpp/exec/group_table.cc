#include "exec/group_table.h"

#include "exec/step.h"

namespace fedb {
namespace {

bool IsCopy(const Datum& a, const Datum& b) {
  return a.integer == b.integer && a.size == b.size && a.scale == b.scale && a.has_bytes == b.has_bytes &&
         a.null == b.null;
}

}  // namespace

GroupTable::GroupTable(const Group& group, Evaluator& evaluator, Budget& budget)
    : group_(group),
      evaluator_(evaluator),
      budget_(budget),
      values_(budget),
      charge_(budget),
      groups_(budget),
      states_(group.aggregates.size()),
      seen_(budget) {
  for (const Aggregate& aggregate : group.aggregates) {
    const bool sorts = aggregate.IsOrderedSet() || !aggregate.sorted_by.keys.empty();
    sorted_.push_back(sorts ? std::make_unique<SortedValues>(aggregate, evaluator, budget) : nullptr);
  }
}

// A group's rows often come together, as a master's details do.
const KeyTable::Key* GroupTable::KeysOf(size_t set, const Vector* keys, const Chunk& chunk) {
  auto* all = evaluator_.scratch().Allocate<KeyTable::Key>(chunk.extent());
  Row last = chunk.rows[0];
  for (const Row row : chunk) {
    const bool repeats = row != last && std::all_of(keys, keys + group_.keys.size(),
                                                    [&](Vector key) { return IsCopy(key[row], key[last]); });
    all[row] = repeats ? all[last] : groups_.Announce(KeyOf(set, keys, row), evaluator_.scratch());
    last = row;
  }
  return all;
}

void GroupTable::AddGroup(const Vector* keys, Row row) {
  if (key_rows_.size() == key_rows_.capacity()) {
    const size_t capacity = std::max<size_t>(1, 2 * key_rows_.size());
    charge_.Set(capacity * (sizeof(void*) + states_.size() * sizeof(Accumulator)));
    key_rows_.reserve(capacity);
    for (std::vector<Accumulator>& states : states_) {
      states.reserve(capacity);
    }
  }
  key_rows_.push_back(RetainRow(keys, group_.keys.size(), row, values_));
  for (std::vector<Accumulator>& states : states_) {
    states.emplace_back();
  }
  NoteGrowth();
}

// The table grows by doubling, and must leave room for sorting what it cannot take.
void GroupTable::NoteGrowth() {
  const size_t bytes = values_.bytes() + charge_.bytes() + groups_.bytes() + seen_.bytes();
  full_ = full_ || budget_.Exceeds(2 * bytes, bytes);
}

void GroupTable::AddRows(const Chunk& chunk, const size_t* groups) {
  static constexpr Datum kEveryRow = Datum::Boolean(true);
  for (size_t i = 0; i < group_.aggregates.size() && chunk.count > 0; i++) {
    const Aggregate& aggregate = group_.aggregates[i];
    Chunk rows = aggregate.filter ? evaluator_.Select(*aggregate.filter, chunk) : chunk;
    const Vector values =
        aggregate.argument ? evaluator_.Evaluate(*aggregate.argument, rows) : Vector::Constant(&kEveryRow);
    if (aggregate.distinct) {
      rows.Narrow(evaluator_.scratch().Allocate<Row>(rows.count),
                  [&](Row row) { return IsNew(i, groups[row], values, row); });
    }
    if (sorted_[i]) {
      sorted_[i]->Add(rows, values, groups);
    } else {
      Accumulate(aggregate, rows, values, groups, states_[i].data(), {values_, evaluator_.scratch()});
    }
  }
}

bool GroupTable::IsNew(size_t aggregate, size_t group, Vector values, Row row) {
  const Aggregate& definition = group_.aggregates[aggregate];
  key_.clear();
  Append(key_, group * states_.size() + aggregate);
  AppendKey(definition.argument->type, values[row], key_);
  // Only an aggregate that takes its values in any order can take some later.
  if (!full_ || sorted_[aggregate] || !CanMerge(definition)) {
    const bool added = seen_.Find(key_).added;
    NoteGrowth();
    return added;
  }
  if (!seen_.LookUp(key_)) {
    if (!deferred_) {
      deferred_.emplace(budget_, 2 * sizeof(uint64_t) + Sorter::ShortestKey(Type::kText));
    }
    Append<uint64_t>(key_, deferred_->size());
    deferred_->Add(key_, &values, 1, row);
  }
  return false;
}

// Equal values come side by side, and the first of them counts.
void GroupTable::AddDeferred() {
  std::vector<Bytes> keys(kChunkRows);
  key_.clear();
  for (;; evaluator_.Reset()) {
    const Chunk chunk = deferred_->Take(keys.size(), evaluator_.scratch(), keys.data());
    if (chunk.count == 0) {
      return;
    }
    for (const Row row : chunk) {
      if (const Bytes key = keys[row].substr(0, keys[row].size() - sizeof(uint64_t)); key != key_) {
        key_ = key;
        const auto number = Load<size_t>(key.data());
        const size_t aggregate = number % states_.size();
        AccumulateAll(group_.aggregates[aggregate], &chunk.columns[0][row], 1,
                      states_[aggregate][number / states_.size()], {values_, evaluator_.scratch()});
      }
    }
  }
}

Chunk GroupTable::Drain(size_t max_rows) {
  if (drained_ == key_rows_.size()) {
    return {};
  }
  if (drained_ == 0 && deferred_) {
    AddDeferred();
  }
  const size_t keys = group_.keys.size();
  const size_t first = drained_;
  size_t bytes = values_.bytes();
  for (const auto& sorted : sorted_) {
    bytes += sorted ? sorted->bytes() : 0;
  }
  const size_t rows = std::min(max_rows, ChunkRowsFor(bytes / key_rows_.size(), budget_.limit()));
  drained_ = std::min(key_rows_.size(), first + rows);
  return BuildChunk(keys + states_.size(), drained_ - first, evaluator_.scratch(), [&](size_t row, size_t column) {
    return column < keys ? key_rows_[first + row][column] : Result(column - keys, first + row);
  });
}

Datum GroupTable::Result(size_t aggregate, size_t group) {
  return sorted_[aggregate]
             ? sorted_[aggregate]->Finish(group)
             : FinishAggregate(group_.aggregates[aggregate], states_[aggregate][group], evaluator_.scratch());
}

}  // namespace fedb
