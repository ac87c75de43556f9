#include <numeric>

#include "exec/frame_totals.h"
#include "exec/step.h"

namespace fedb {
namespace {

constexpr std::string_view kNullOffset = "22004";
constexpr std::string_view kNegativeOffset = "22013";
constexpr std::string_view kInvalidTileCount = "22014";
constexpr std::string_view kInvalidRowNumber = "22016";

struct Entry {
  Bytes key;
  uint32_t partition_bytes;
  bool counts;  // Whether it passes the aggregate's filter.
  Datum value;  // The aggregate's argument.
  Datum result;
  Datum start;  // For RANGE, these three are keys.
  Datum end;
  Bytes position;
  Datum number;
  const Datum* row;

  Bytes partition() const { return key.substr(0, partition_bytes); }
};

// The rows of one partition, in order.
class Frames {
 public:
  Frames(const Frame& frame, Entry* const* rows, size_t count) : frame_(frame), rows_(rows), count_(count) {
    for (size_t i = 0; i < count; i++) {
      if (i == 0 || rows[i]->key != rows[i - 1]->key) {
        peer_starts_.push_back(i);
      }
    }
    peer_starts_.push_back(count);
  }

  size_t groups() const { return peer_starts_.size() - 1; }
  Span Peers(size_t group) const { return {peer_starts_[group], peer_starts_[group + 1]}; }

  Spans Of(size_t row, size_t group) const {
    const Entry& entry = *rows_[row];
    const size_t start = frame_.start.kind == Expr::Kind::kNull ? 0 : Bound(entry.start, row, group, 0);
    const size_t end = std::max(start, frame_.end.kind == Expr::Kind::kNull ? count_ : Bound(entry.end, row, group, 1));
    if (frame_.exclusion == Frame::Exclusion::kNoOthers) {
      return {Span{start, end}};
    }
    const auto within = [&](size_t from, size_t to) {
      return Span{std::clamp(from, start, end), std::clamp(to, start, end)};
    };
    const Span excluded = frame_.exclusion == Frame::Exclusion::kCurrentRow ? Span{row, row + 1} : Peers(group);
    return {within(start, excluded.start), frame_.exclusion == Frame::Exclusion::kTies ? within(row, row + 1) : Span{},
            within(excluded.end, end)};
  }

 private:
  // Where the unit that the bound names begins; with `past` 1, where it ends.
  size_t Bound(const Datum& bound, size_t row, size_t group, int past) const {
    if (bound.null) {
      return 0;
    }
    if (frame_.unit == Frame::Unit::kRange) {
      const auto before = [&](const Entry* entry) { return entry->position.compare(bound.bytes()) < past; };
      return std::partition_point(rows_, rows_ + count_, before) - rows_;
    }
    const auto moved = [&](size_t unit, size_t units) {
      return static_cast<size_t>(std::clamp<Int128>(Int128{bound.integer} + unit + past, 0, units));
    };
    return frame_.unit == Frame::Unit::kRows ? moved(row, count_) : peer_starts_[moved(group, groups())];
  }

  const Frame& frame_;
  Entry* const* rows_;
  size_t count_;
  std::vector<size_t> peer_starts_;
};

Datum NthValue(Entry* const* rows, const Spans& frame, const Datum& number) {
  if (number.null) {
    return number;
  }
  Require(number.integer > 0, kInvalidRowNumber, "argument of nth_value must be greater than zero");
  auto skipped = static_cast<size_t>(number.integer - 1);
  for (const Span span : frame) {
    if (skipped < span.size()) {
      return rows[span.start + skipped]->value;
    }
    skipped -= span.size();
  }
  return Datum::Null();
}

Datum LastValue(Entry* const* rows, const Spans& frame) {
  const auto last = std::find_if(frame.rbegin(), frame.rend(), [](Span span) { return span.size() > 0; });
  return last == frame.rend() ? Datum::Null() : rows[last->end - 1]->value;
}

// PostgreSQL starts counting at the first row whose number of tiles is not NULL. Larger tiles come first.
void FillTiles(Entry* const* rows, size_t count) {
  const size_t first = std::find_if(rows, rows + count, [](const Entry* row) { return !row->number.null; }) - rows;
  if (first == count) {
    return;
  }
  Require(rows[first]->number.integer > 0, kInvalidTileCount, "argument of ntile must be greater than zero");
  const auto tiles = static_cast<size_t>(rows[first]->number.integer);
  const size_t size = count / tiles;
  const size_t larger = count % tiles;
  for (size_t i = 0; first + i < count; i++) {
    const size_t tile = i < larger * (size + 1) ? i / (size + 1) : (i - larger) / size;
    rows[first + i]->result = Datum::Integer(static_cast<int64_t>(tile) + 1);
  }
}

class WindowStep final : public Step {
 public:
  WindowStep(const Window& window, Evaluator& evaluator, Budget& budget)
      : window_(window), evaluator_(evaluator), budget_(budget), values_(budget), scratch_(budget), charge_(budget) {
    if (window.frame.valid.kind != Expr::Kind::kNull) {
      const Datum valid = evaluator.EvaluateConstant(window.frame.valid);
      Require(!valid.null, kNullOffset, "a frame's offset must not be null");
      negative_offset_ = !valid.IsTrue();
    }
    // PostgreSQL finds a negative distance only when it uses it.
    if (window.frame.unit != Frame::Unit::kRange) {
      CheckOffsets();
    }
  }

  void Process(Chunk& chunk) override {
    static constexpr Datum kTrue = Datum::Boolean(true);
    const Aggregate& aggregate = window_.aggregate;
    const Frame& frame = window_.frame;
    CheckOffsets();
    width_ = chunk.width;
    const Vector* partition = evaluator_.EvaluateAll(window_.partition, chunk);
    const Vector* order = EvaluateKeys(window_.order, chunk, evaluator_);
    const Chunk counted = aggregate.filter ? evaluator_.Select(*aggregate.filter, chunk) : chunk;
    const Vector values =
        aggregate.argument ? evaluator_.Evaluate(*aggregate.argument, counted) : Vector::Constant(&kTrue);
    const Vector starts = evaluator_.Evaluate(frame.start, chunk);
    const Vector ends = evaluator_.Evaluate(frame.end, chunk);
    const Vector positions = evaluator_.Evaluate(frame.position, chunk);
    const Vector numbers = evaluator_.Evaluate(window_.number, chunk);
    for (const Row row : chunk) {
      key_.clear();
      for (size_t i = 0; i < window_.partition.size(); i++) {
        AppendKey(window_.partition[i].type, partition[i][row], key_);
      }
      const auto partition_bytes = static_cast<uint32_t>(key_.size());
      AppendKeys(window_.order, order, row, key_);
      const bool counts = std::binary_search(counted.begin(), counted.end(), row);
      entries_.push_back({values_.Copy(key_),
                          partition_bytes,
                          counts,
                          counts ? Retain(values[row], values_) : Datum::Null(),
                          Datum::Null(),
                          starts[row],
                          ends[row],
                          {},
                          numbers[row],
                          RetainRow(chunk.columns, width_, row, values_)});
      if (Entry& entry = entries_.back(); frame.unit == Frame::Unit::kRange) {
        entry.start = Datum::Of(RangeKey(entry.start));
        entry.end = Datum::Of(RangeKey(entry.end));
        entry.position = RangeKey(positions[row]);
      }
    }
    charge_.Set(entries_.capacity() * (sizeof(Entry) + 3 * sizeof(size_t) + sizeof(Datum)));
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    if (drained_ == 0) {
      Compute();
    }
    const size_t first = drained_;
    drained_ = std::min(entries_.size(), first + max_rows);
    return BuildChunk(width_, drained_ - first, evaluator_.scratch(), [&](size_t row, size_t column) {
      return column == window_.target ? entries_[first + row].result : entries_[first + row].row[column];
    });
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  void CheckOffsets() const { Require(!negative_offset_, kNegativeOffset, "a frame's offset must not be negative"); }

  Bytes RangeKey(const Datum& value) {
    key_.clear();
    AppendKey(window_.frame.position.type, value, key_, window_.order.keys[0].order);
    return values_.Copy(key_);
  }

  void Compute() {
    std::vector<Entry*> sorted(entries_.size());
    std::iota(sorted.begin(), sorted.end(), entries_.data());
    std::sort(sorted.begin(), sorted.end(), [this](const Entry* a, const Entry* b) {
      evaluator_.Poll();
      return a->key != b->key ? a->key < b->key : a < b;
    });
    for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
      while (end < sorted.size() && sorted[end]->partition() == sorted[first]->partition()) {
        end++;
      }
      if (window_.kind == Window::Kind::kTile) {
        FillTiles(&sorted[first], end - first);
      } else if (window_.kind == Window::Kind::kFrame) {
        FillTotals(&sorted[first], end - first);
      } else {
        FillPicks(&sorted[first], end - first);
      }
    }
  }

  // Sets each row's result to result(its frame, its number, the number of its group of peers).
  template <typename Result>
  void Fill(Entry* const* rows, size_t count, Result result) const {
    const Frames frames(window_.frame, rows, count);
    for (size_t group = 0; group < frames.groups(); group++) {
      for (size_t row = frames.Peers(group).start; row < frames.Peers(group).end; row++) {
        evaluator_.Poll();
        rows[row]->result = result(frames.Of(row, group), row, group);
      }
    }
  }

  void FillPicks(Entry* const* rows, size_t count) const {
    Fill(rows, count, [&](const Spans& frame, size_t row, size_t group) {
      if (window_.kind == Window::Kind::kUnit) {
        return Datum::Integer(static_cast<int64_t>(window_.frame.unit == Frame::Unit::kRows ? row : group) + 1);
      }
      return window_.kind == Window::Kind::kLastRow ? LastValue(rows, frame) : NthValue(rows, frame, rows[row]->number);
    });
  }

  void FillTotals(Entry* const* rows, size_t count) {
    std::vector<Datum> counted;
    std::vector<size_t> counted_before{0};
    for (size_t i = 0; i < count; i++) {
      if (rows[i]->counts) {
        counted.push_back(rows[i]->value);
      }
      counted_before.push_back(counted.size());
    }
    FrameTotals totals(window_.aggregate, counted, {values_, scratch_}, budget_);
    Fill(rows, count, [&](Spans frame, size_t /*row*/, size_t /*group*/) {
      for (Span& span : frame) {
        span = {counted_before[span.start], counted_before[span.end]};
      }
      return totals.Of(frame);
    });
  }

  const Window& window_;
  Evaluator& evaluator_;
  Budget& budget_;
  Arena values_;
  Arena scratch_;
  Charge charge_;
  std::vector<Entry> entries_;
  Buffer key_;
  bool negative_offset_ = false;
  size_t width_ = 0;
  size_t drained_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeWindowStep(const Window& window, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<WindowStep>(window, evaluator, budget);
}

}  // namespace fedb
