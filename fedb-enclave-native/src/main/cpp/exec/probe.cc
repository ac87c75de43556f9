#include "exec/probe.h"

#include "exec/bounds.h"
#include "value/codec.h"

namespace fedb {
namespace {

// Runs the action, and tells whether it met no error that the values caused.
template <typename Action>
bool Succeeds(Action action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    const std::array not_of_values{sqlstate::kOutOfMemory, sqlstate::kCanceled, sqlstate::kDiskFull,
                                   sqlstate::kIoError};
    if (std::find(not_of_values.begin(), not_of_values.end(), error.state()) != not_of_values.end()) {
      throw;
    }
    return false;
  }
}

// Tests values in place, so the view that they came from must not be used again before Test returns.
class ProbeBatch {
 public:
  ProbeBatch(const ProbeSlot& probe, Evaluator& evaluator, size_t capacity)
      : probe_(probe), evaluator_(evaluator), type_(probe.column->values.type()) {
    evaluator.Reset();
    slots_ = evaluator.scratch().Allocate<uint64_t>(capacity);
    values_ = evaluator.scratch().Allocate<Datum>(capacity);
  }

  void Add(uint64_t slot, Bytes stored) {
    slots_[count_] = slot;
    values_[count_++] = FromStored(type_, stored);
  }

  // A value that raises an error matches: the statement may never see its row, and if it does, the tail raises.
  void Test(std::vector<uint64_t>& matches) {
    const size_t step = ChunkRowsFor(probe_.column->values.largest(), probe_.column->values.memory().limit());
    for (size_t first = 0; first < count_; first += step) {
      const size_t end = std::min(count_, first + step);
      if (TryRows(first, end, matches)) {
        continue;
      }
      for (size_t row = first; row < end; row++) {
        if (!TryRows(row, row + 1, matches)) {
          matches.push_back(slots_[row]);
        }
      }
    }
  }

 private:
  bool TryRows(size_t first, size_t end, std::vector<uint64_t>& matches) {
    const Vector column = Vector::Flat(values_ + first);
    const Arena::Mark mark = evaluator_.scratch().mark();
    const bool succeeded = Succeeds([&] {
      for (const Row row : evaluator_.Select(probe_.predicate, Chunk::Dense(&column, 1, end - first))) {
        matches.push_back(slots_[first + row]);
      }
    });
    evaluator_.scratch().Rewind(mark);
    return succeeded;
  }

  const ProbeSlot& probe_;
  Evaluator& evaluator_;
  const Type type_;
  uint64_t* slots_;
  Datum* values_;
  size_t count_ = 0;
};

void CutAtFrontier(Index& index, Frontier& frontier, std::vector<KeyRange>& ranges) {
  const bool descending = frontier.order.descending;
  std::optional<Buffer> edge = index.KeyAtRank(ranges, frontier.Stake(), descending);
  if (!edge) {
    return;
  }
  const KeyRange last = KeyRange::StartingWith(*edge);
  for (KeyRange& range : ranges) {
    if (descending) {
      range.low = std::max(range.low, last.low);
    } else {
      range.end = std::min(range.end, last.end);
    }
  }
  if (descending) {
    InvertKey(*edge, 1);
  }
  frontier.cutoff = KeyRange::StartingWith(*edge).end;
}

Index::Candidates FindCandidates(const ProbeSlot& probe, Evaluator& evaluator, Frontier* frontier) {
  std::vector<KeyRange> ranges;
  if (!probe.indexed || !Succeeds([&] { ranges = BoundsOf(probe.predicate, evaluator); })) {
    return {};
  }
  if (frontier != nullptr) {
    CutAtFrontier(probe.column->index, *frontier, ranges);
  }
  const KeyRange all = KeyRange::All();
  const bool unbounded = !ranges.empty() && ranges[0].low == all.low && ranges[0].end == all.end;
  return unbounded ? Index::Candidates{} : probe.column->index.Find(ranges);
}

}  // namespace

Matches Probe(const ProbeSlot& probe, Evaluator& evaluator, Frontier* frontier) {
  static_assert(Partition::kPageSlots <= kChunkRows);
  const Partition& partition = probe.column->values;
  const Index::Candidates candidates = FindCandidates(probe, evaluator, frontier);
  Matches matches;
  {
    const Partition::View view(partition);
    matches.horizon = view.next_slot();
    matches.live_values = view.live_values();
  }
  // Each batch takes the lock anew, so that a long probe does not hold up Puts.
  for (size_t at = 0; at < candidates.slots.size();) {
    const size_t count = std::min(kChunkRows, candidates.slots.size() - at);
    ProbeBatch batch(probe, evaluator, count);
    const Partition::View view(partition);
    for (const size_t end = at + view.Prefetch(&candidates.slots[at], count); at < end; at++) {
      if (const auto stored = view.Find(candidates.slots[at])) {
        batch.Add(candidates.slots[at], *stored);
      }
    }
    batch.Test(matches.slots);
  }
  Budget budget(partition.memory());
  Charge charge(budget);
  for (uint64_t from = candidates.scan_from; from < matches.horizon;) {
    // All from the horizon on passes and is tested later, so a probe that runs short of memory can simply stop.
    const size_t bytes = matches.slots.capacity() * sizeof(uint64_t);
    if (bytes > std::max<size_t>(partition.memory().limit() / 32, 1 << 20) || !charge.TrySet(2 * bytes)) {
      matches.horizon = from;
      break;
    }
    const Partition::View view(partition);
    do {
      ProbeBatch batch(probe, evaluator, std::min<uint64_t>(Partition::kPageSlots, matches.horizon - from));
      from = view.ScanPage(from, matches.horizon, [&](uint64_t slot, Bytes stored) { batch.Add(slot, stored); });
      batch.Test(matches.slots);
    } while (from < matches.horizon && view.HasReadAhead(from));
  }
  return matches;
}

}  // namespace fedb
