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
    labels_ = evaluator.scratch().Allocate<uint64_t>(capacity);
    values_ = evaluator.scratch().Allocate<Datum>(capacity);
  }

  void Add(uint64_t label, Bytes stored) {
    labels_[count_] = label;
    values_[count_++] = FromStored(type_, stored);
  }

  // Calls visit(label, whether it matches) for each value, in order.
  template <typename Visit>
  void Test(Visit visit) {
    bool* const passes = evaluator_.scratch().Allocate<bool>(count_);
    std::fill_n(passes, count_, false);
    const size_t step = ChunkRowsFor(probe_.column->values.largest(), probe_.column->values.memory().limit());
    for (size_t first = 0; first < count_; first += step) {
      TestRows(first, std::min(count_, first + step), passes);
    }
    for (size_t row = 0; row < count_; row++) {
      visit(labels_[row], passes[row]);
    }
  }

 private:
  // A value that raises an error matches: the statement may never see its row, and if it does, the tail raises.
  void TestRows(size_t first, size_t end, bool* passes) {
    if (TryRows(first, end, passes)) {
      return;
    }
    for (size_t row = first; row < end; row++) {
      if (!TryRows(row, row + 1, passes)) {
        passes[row] = true;
      }
    }
  }

  bool TryRows(size_t first, size_t end, bool* passes) {
    const Vector column = Vector::Flat(values_ + first);
    const Arena::Mark mark = evaluator_.scratch().mark();
    const bool succeeded = Succeeds([&] {
      for (const Row row : evaluator_.Select(probe_.predicate, Chunk::Dense(&column, 1, end - first))) {
        passes[first + row] = true;
      }
    });
    evaluator_.scratch().Rewind(mark);
    return succeeded;
  }

  const ProbeSlot& probe_;
  Evaluator& evaluator_;
  const Type type_;
  uint64_t* labels_;
  Datum* values_;
  size_t count_ = 0;
};

// Probes page after page. Where it can tell that values repeat, it tests each once.
class PageScan {
 public:
  PageScan(const ProbeSlot& probe, Evaluator& evaluator, Matches& matches)
      : probe_(probe), evaluator_(evaluator), matches_(matches) {}

  // As View::VisitPage calls it.
  void operator()(const PageValues& values, uint64_t frame, size_t from, size_t end) {
    Passes passes{};
    ProbeBatch batch(probe_, evaluator_, values.codes() != nullptr ? values.cell_count() : end - from);
    if (values.codes() != nullptr) {
      TestPacked(values, from, end, batch, passes);
    } else if (WidthOf(probe_.column->values.type()) == sizeof(uint32_t) && end - from == kFrameSlots) {
      TestRemembering(values, batch, passes);
    } else {
      values.Scan(from, end, [&](size_t index, Bytes stored) { batch.Add(index, stored); });
      batch.Test([&](uint64_t index, bool passed) { passes[index] = passed; });
    }
    for (size_t first = from - from % Matches::kWordSlots; first < end; first += Matches::kWordSlots) {
      matches_.Add({frame + first, BitsOf(&passes[first])});
    }
  }

 private:
  using Passes = std::array<bool, kFrameSlots>;

  // Eleven years of dates, or any so many consecutive integers, do not collide.
  static constexpr size_t kRemembered = 4096;

  struct Verdict {
    uint32_t value = 0;
    bool known = false;
    bool passed = false;
  };

  static uint64_t BitsOf(const bool* passes) {
    // The product has the lowest bit of each byte in its highest byte.
    constexpr uint64_t kGather = 0x0102040810204080;
    uint64_t bits = 0;
    for (size_t i = 0; i < Matches::kWordSlots; i += 8) {
      bits |= LoadNative<uint64_t>(passes + i) * kGather >> 56 << i;
    }
    return bits;
  }

  static void TestPacked(const PageValues& values, size_t from, size_t end, ProbeBatch& batch, Passes& passes) {
    std::array<bool, UINT8_MAX + 1> by_code{};
    for (size_t code = 0; code < values.cell_count(); code++) {
      batch.Add(code, values.InCell(code));
    }
    batch.Test([&](uint64_t code, bool passed) { by_code[code] = passed; });
    std::transform(values.codes() + from, values.codes() + end, &passes[from],
                   [&](uint8_t code) { return by_code[code]; });
  }

  void TestRemembering(const PageValues& values, ProbeBatch& batch, Passes& passes) {
    verdicts_.resize(kRemembered);
    Verdict* const verdicts = verdicts_.data();
    values.Scan(0, kFrameSlots, [&, verdicts](size_t index, Bytes stored) {
      const auto value = Load<uint32_t>(stored.data());
      if (const Verdict verdict = verdicts[value % kRemembered]; verdict.known && verdict.value == value) {
        passes[index] = verdict.passed;
      } else {
        batch.Add(uint64_t{value} * kFrameSlots + index, stored);
      }
    });
    batch.Test([&](uint64_t label, bool passed) {
      const auto value = static_cast<uint32_t>(label / kFrameSlots);
      verdicts[value % kRemembered] = {value, true, passed};
      passes[label % kFrameSlots] = passed;
    });
  }

  const ProbeSlot& probe_;
  Evaluator& evaluator_;
  Matches& matches_;
  std::vector<Verdict> verdicts_;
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
    batch.Test([&](uint64_t slot, bool passed) {
      const uint64_t bit = slot % Matches::kWordSlots;
      matches.Add({slot - bit, uint64_t{passed} << bit});
    });
  }
  PageScan scan(probe, evaluator, matches);
  Budget budget(partition.memory());
  Charge charge(budget);
  for (uint64_t from = candidates.scan_from; from < matches.horizon;) {
    // All from the horizon on passes and is tested later, so a probe that runs short of memory can simply stop.
    const size_t bytes = matches.words.capacity() * sizeof(Matches::Word);
    if (bytes > std::max<size_t>(partition.memory().limit() / 32, 1 << 20) || !charge.TrySet(2 * bytes)) {
      matches.horizon = from;
      break;
    }
    const Partition::View view(partition);
    do {
      from = view.VisitPage(from, matches.horizon, std::ref(scan));
    } while (from < matches.horizon && view.HasReadAhead(from));
  }
  // Only a bitmap needs it, and finding it would slow a lookup down.
  if (matches.count > (probe.indexed ? kFrameSlots : 0)) {
    matches.lowest = std::min(Partition::View(partition).lowest_slot(), matches.words[0].first);
  }
  return matches;
}

}  // namespace fedb
