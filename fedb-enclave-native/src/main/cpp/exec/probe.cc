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

// Costs are counted in bytes of rows that take as long to stream. Scanning a value costs 1.
constexpr uint64_t kLookupCost = 64;
constexpr uint64_t kLeastCredit = 64 * kLookupCost;
constexpr uint64_t kCheap = 1 << 15;

constexpr uint64_t kRowCost = 256;

uint64_t Allowance(const ProbeSlot& probe, double share_left) {
  if (probe.need == ProbeSlot::Need::kIfItPays) {
    return probe.experience.credit < kLeastCredit ? 0 : probe.experience.credit;
  }
  // The credit corrects the guess where a plain range is wide, or few rows of a dimension have most partners.
  const bool few_rows = probe.need == ProbeSlot::Need::kIfCheap || share_left * kRowCost < 1;
  return few_rows ? std::max(kCheap, probe.experience.credit) : UINT64_MAX;
}

// The part of an index that has all the values wanted.
struct Search {
  int32_t order = Index::kOwnOrder;
  std::vector<KeyRange> ranges{KeyRange::All()};
  std::optional<KeyRange> within_frontier;

  bool IsBounded() const {
    return ranges.empty() || ranges[0].low != KeyRange::All().low || ranges[0].end != KeyRange::All().end;
  }
};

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
  PageScan(const ProbeSlot& probe, Evaluator& evaluator, const Search& search, Matches& matches)
      : probe_(probe), evaluator_(evaluator), search_(search), matches_(matches) {}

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
    if (search_.within_frontier) {
      values.Scan(from, end, [&](size_t index, Bytes stored) {
        passes[index] = passes[index] && Holds(*search_.within_frontier, stored);
      });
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

  bool Holds(const KeyRange& range, Bytes stored) {
    const Type type = probe_.column->values.type();
    Index::MakeKeyOfValue(type, FromStored(type, stored), search_.order, evaluator_.scratch(), key_);
    return range.low <= key_ && key_ < range.end;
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
  const Search& search_;
  Matches& matches_;
  Buffer key_;
  std::vector<Verdict> verdicts_;
};

// Equality and LIKE need the values' own order. A collation's is taken only where that one is of no use.
Search PlanSearch(const ProbeSlot& probe, Evaluator& evaluator, const Frontier* frontier) {
  Search search;
  Succeeds([&] { search.ranges = BoundsOf(probe.predicate, search.order, evaluator); });
  const int32_t collation = frontier != nullptr ? frontier->collation : CollationIn(probe.predicate);
  if (collation != search.order && !search.IsBounded() && IsText(probe.column->values.type())) {
    search.order = collation;
    Succeeds([&] { search.ranges = BoundsOf(probe.predicate, search.order, evaluator); });
  }
  return search;
}

// Gives the frontier's cutoff, unless all values are needed.
std::optional<Buffer> CutAt(uint64_t stake, bool descending, Index& index, Search& search) {
  std::optional<Buffer> edge = index.KeyAtRank(search.ranges, search.order, stake, descending);
  if (!edge) {
    return std::nullopt;
  }
  KeyRange& within = search.within_frontier.emplace(KeyRange::StartingWith(*edge));
  if (descending) {
    within.end = KeyRange::All().end;
    InvertKey(*edge, 1);
  } else {
    within.low = KeyRange::All().low;
  }
  for (KeyRange& range : search.ranges) {
    range = {std::max(range.low, within.low), std::min(range.end, within.end)};
  }
  return KeyRange::StartingWith(*edge).end;
}

void TestCandidates(const ProbeSlot& probe, Evaluator& evaluator, const std::vector<uint64_t>& slots,
                    Matches& matches) {
  // Each batch takes the lock anew, so that a long probe does not hold up Puts.
  for (size_t at = 0; at < slots.size();) {
    const size_t count = std::min(kChunkRows, slots.size() - at);
    ProbeBatch batch(probe, evaluator, count);
    const Partition::View view(probe.column->values);
    for (const size_t end = at + view.Prefetch(&slots[at], count); at < end; at++) {
      if (const auto stored = view.Find(slots[at])) {
        batch.Add(slots[at], *stored);
      }
    }
    batch.Test([&](uint64_t slot, bool passed) {
      const uint64_t bit = slot % Matches::kWordSlots;
      matches.Add({slot - bit, uint64_t{passed} << bit});
    });
  }
}

void Scan(const ProbeSlot& probe, Evaluator& evaluator, const Search& search, uint64_t from, Matches& matches) {
  static_assert(Partition::kPageSlots <= kChunkRows);
  const Partition& partition = probe.column->values;
  Budget budget(partition.memory());
  Charge charge(budget);
  PageScan scan(probe, evaluator, search, matches);
  while (from < matches.horizon) {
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
}

}  // namespace

Matches Probe(const ProbeSlot& probe, Evaluator& evaluator, Frontier* frontier, double share_left) {
  ProbeSlot::Experience& experience = probe.experience;
  const uint64_t allowance = Allowance(probe, share_left);
  const uint64_t most_lookups = allowance / kLookupCost;
  Search search;
  std::optional<Buffer> cutoff;
  Index::Candidates candidates;
  if (probe.indexed && allowance > 0) {
    search = PlanSearch(probe, evaluator, frontier);
    if (frontier != nullptr && frontier->collation == search.order) {
      if (const uint64_t stake = frontier->Stake(experience.values_per_row); stake < most_lookups) {
        cutoff = CutAt(stake, frontier->order.descending, probe.column->index, search);
      }
    }
    if (search.IsBounded()) {
      candidates = probe.column->index.Find(search.ranges, search.order, most_lookups);
    }
  }
  Matches matches;
  {
    const Partition::View view(probe.column->values);
    matches.horizon = view.next_slot();
    matches.live_values = view.live_values();
  }
  const uint64_t scanned = std::min(matches.live_values, matches.horizon - candidates.scan_from);
  experience.left_out = allowance == 0 || scanned > allowance;
  if (experience.left_out) {
    // The next bet is a little lower, so that one unlucky run is forgotten in time.
    experience = {std::max(1.0, experience.values_per_row * 0.98), 0, true};
    return {};
  }
  if (cutoff) {
    frontier->Bet(std::move(*cutoff), experience.values_per_row);
    matches.before_nulls = !frontier->order.nulls_first;
  } else {
    experience.values_per_row = 1;
  }
  TestCandidates(probe, evaluator, candidates.slots, matches);
  Scan(probe, evaluator, search, candidates.scan_from, matches);
  // Once the credit is used up, one run without the probe measures its worth anew.
  experience.credit -= std::min(experience.credit, (scanned + matches.count * kLookupCost) / 32);
  // Only a bitmap needs it, and finding it would slow a lookup down.
  if (matches.count > (probe.indexed ? kFrameSlots : 0)) {
    matches.lowest = std::min(Partition::View(probe.column->values).lowest_slot(), matches.words[0].first);
  }
  return matches;
}

void NoteInput(const Stage& stage, size_t bytes) {
  for (const Slot& slot : stage.slots) {
    if (const auto* probe = std::get_if<ProbeSlot>(&slot); probe != nullptr && probe->experience.left_out) {
      probe->experience.credit += bytes;
    }
  }
}

}  // namespace fedb
