#include <numeric>

#include "exec/accumulator.h"
#include "exec/step.h"

namespace fedb {
namespace {

constexpr std::array<size_t, kChunkRows> kOneGroup{};

class WindowStep final : public Step {
 public:
  WindowStep(const Window& window, Evaluator& evaluator, Budget& budget)
      : window_(window),
        evaluator_(evaluator),
        values_(budget),
        charge_(budget),
        start_(evaluator.EvaluateConstant(window.start)),
        end_(evaluator.EvaluateConstant(window.end)) {}

  void Process(Chunk& chunk) override {
    static constexpr Datum kTrue = Datum::Boolean(true);
    const Aggregate& aggregate = window_.aggregate;
    width_ = chunk.width;
    const Vector* partition = evaluator_.EvaluateAll(window_.partition, chunk);
    std::vector<Vector> order;
    for (const Sort::Key& key : window_.order.keys) {
      order.push_back(evaluator_.Evaluate(key.value, chunk));
    }
    const Chunk counted = aggregate.filter ? evaluator_.Select(*aggregate.filter, chunk) : chunk;
    const Vector values =
        aggregate.argument ? evaluator_.Evaluate(*aggregate.argument, counted) : Vector::Constant(&kTrue);
    Buffer key;
    for (const Row row : chunk) {
      key.clear();
      for (size_t i = 0; i < window_.partition.size(); i++) {
        AppendKey(window_.partition[i].type, partition[i][row], key);
      }
      const size_t partition_bytes = key.size();
      for (size_t i = 0; i < order.size(); i++) {
        AppendKey(window_.order.keys[i].value.type, order[i][row], key, window_.order.keys[i].order);
      }
      const bool counts = std::binary_search(counted.begin(), counted.end(), row);
      entries_.push_back({values_.Copy(key), partition_bytes, counts ? Retain(values[row], values_) : Datum::Null(),
                          RetainRow(chunk.columns, width_, row, values_)});
    }
    charge_.Set(entries_.capacity() * (sizeof(Entry) + 2 * sizeof(size_t) + sizeof(Datum)));
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    if (drained_ == 0) {
      Compute();
    }
    const size_t first = drained_;
    drained_ = std::min(entries_.size(), first + max_rows);
    return BuildChunk(width_, drained_ - first, evaluator_.scratch(), [&](size_t row, size_t column) {
      return column == window_.target ? entries_[first + row].value : entries_[first + row].row[column];
    });
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  struct Entry {
    Bytes key;
    size_t partition_bytes;
    Datum value;  // The aggregate's argument, and then its result.
    const Datum* row;

    Bytes partition() const { return key.substr(0, partition_bytes); }
  };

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
      ComputePartition(&sorted[first], end - first);
    }
  }

  // A unit is what frames are counted in: a row, or a group of peers.
  void ComputePartition(Entry* const* rows, size_t count) {
    std::vector<Datum> arguments(count);
    std::vector<size_t> unit_starts;
    for (size_t i = 0; i < count; i++) {
      arguments[i] = rows[i]->value;
      if (i == 0 || !window_.by_peers || rows[i]->key != rows[i - 1]->key) {
        unit_starts.push_back(i);
      }
    }
    const size_t units = unit_starts.size();
    unit_starts.push_back(count);
    const auto start_of = [&](Int128 unit) {
      return unit_starts[static_cast<size_t>(std::clamp<Int128>(unit, 0, units))];
    };
    Accumulator state;
    size_t from = 0;  // The state holds the rows from here
    size_t to = 0;    // up to here.
    Datum result = Datum::Null();
    for (size_t unit = 0; unit < units; unit++) {
      size_t start = start_.null ? 0 : start_of(Int128{start_.integer} + unit);
      size_t end = std::max(start, end_.null ? count : start_of(Int128{end_.integer} + unit + 1));
      if (window_.kind == Window::Kind::kLastRow && start < end) {
        start = end - 1;
      } else if (window_.aggregate.function == Aggregate::Function::kFirst) {
        end = std::min(end, start + 1);
      }
      if (window_.kind == Window::Kind::kPeerGroup) {
        result = Datum::Integer(static_cast<int64_t>(unit) + 1);
      } else if (unit == 0 || start != from || end != to) {
        if (start != from) {
          state = {0, Datum::Null(), 0, 0, state.room, state.room_size};
          from = to = start;
        }
        result = Extend(state, arguments.data() + to, end - to);
        to = end;
      }
      std::for_each(rows + unit_starts[unit], rows + unit_starts[unit + 1], [&](Entry* row) { row->value = result; });
    }
  }

  Datum Extend(Accumulator& state, const Datum* values, size_t count) {
    evaluator_.Reset();
    for (size_t at = 0; at < count; at += kChunkRows) {
      Accumulate(window_.aggregate, Chunk::Dense(nullptr, 0, std::min(kChunkRows, count - at)),
                 Vector::Flat(values + at), kOneGroup.data(), &state, {values_, evaluator_.scratch()});
    }
    return Retain(FinishAggregate(window_.aggregate, state, evaluator_.scratch()), values_);
  }

  const Window& window_;
  Evaluator& evaluator_;
  Arena values_;
  Charge charge_;
  const Datum start_;
  const Datum end_;
  std::vector<Entry> entries_;
  size_t width_ = 0;
  size_t drained_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeWindowStep(const Window& window, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<WindowStep>(window, evaluator, budget);
}

}  // namespace fedb
