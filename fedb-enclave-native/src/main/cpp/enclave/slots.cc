#include "enclave/slots.h"

#include "exec/subqueries.h"
#include "value/codec.h"

namespace fedb {
namespace {

class SlotWriter {
 public:
  SlotWriter(Evaluator& evaluator, Frontier* frontier, SlotTools& tools, Buffer& out)
      : evaluator_(evaluator), frontier_(frontier), tools_(tools), out_(out) {}

  const SlotSummary& summary() const { return summary_; }

  void StartSlot(RowSpool* rows) {
    rows_ = rows;
    shares_.push_back(1);
  }

  void operator()(const PutSlot& put) {
    WriteValues(Type::kBigint, kBigintOid, [&](const Chunk& chunk) {
      const Vector values = evaluator_.Evaluate(put.value, chunk);
      auto* fids = evaluator_.scratch().Allocate<Datum>(chunk.count);
      std::transform(chunk.begin(), chunk.end(), fids, [&](Row row) { return values[row]; });
      const uint64_t used = tools_.journal.Put(*put.partition, fids, chunk.count);
      summary_ = {std::max(summary_.slots_used, used), summary_.put || used != 0};
      return Vector::Flat(fids);
    });
  }

  void operator()(const TagSlot& tag) {
    WriteValues(Type::kUuid, kUuidOid, [&](const Chunk& chunk) {
      const Vector* values = evaluator_.EvaluateAll(tag.values, chunk);
      auto* tags = evaluator_.scratch().Allocate<Datum>(chunk.count);
      std::transform(chunk.begin(), chunk.end(), tags, [&](Row row) { return TagOf(tag, values, row); });
      return Vector::Flat(tags);
    });
  }

  void operator()(const PlainSlot& plain) {
    WriteValues(plain.type, plain.type_oid, [&](const Chunk& chunk) { return chunk.columns[plain.column]; });
  }

  void operator()(const CheckSlot& check) {
    EachChunk([&](const Chunk& chunk) {
      const Vector holds = evaluator_.Evaluate(check.condition, chunk);
      if (std::any_of(chunk.begin(), chunk.end(), [&](Row row) { return holds[row].IsFalse(); })) {
        Fail(sqlstate::kCheckViolation, check.message);
      }
    });
    out_ += kValue;
    Append<int32_t>(out_, -1);
  }

  void operator()(const ProbeSlot& probe) {
    double share_left = 1;
    for (const uint32_t slot : probe.dimensions) {
      Require(slot < shares_.size(), sqlstate::kProtocolViolation, "the plan has a probe that follows a later one");
      share_left *= shares_[slot];
    }
    const Matches matches = Probe(probe, evaluator_, probe.leading ? frontier_ : nullptr, share_left);
    shares_.back() = static_cast<double>(matches.count + 1) / static_cast<double>(matches.live_values + 1);
    const Partition& partition = probe.column->values;
    out_ += kMatches;
    Append(out_, static_cast<uint32_t>(matches.words.size()));
    for (const Matches::Word& word : matches.words) {
      Append(out_, partition.FidOf(word.first));
      Append(out_, word.bits);
    }
    Append(out_, matches.count);
    Append(out_, partition.FidOf(matches.lowest));
    Append(out_, partition.FidOf(matches.horizon));
    Append(out_, matches.live_values);
    Append(out_, static_cast<uint8_t>(matches.before_nulls));
    summary_.slots_used = std::max(summary_.slots_used, matches.horizon + 1);
  }

 private:
  static constexpr char kValue = 0;
  static constexpr char kMatches = 1;
  static constexpr uint32_t kBigintOid = 20;
  static constexpr uint32_t kUuidOid = 2950;

  // These chunks are dense.
  template <typename Visit>
  void EachChunk(Visit visit) {
    const auto visit_afresh = [&](const Chunk& chunk) {
      evaluator_.Reset();
      visit(chunk);
      return true;
    };
    if (rows_ != nullptr) {
      rows_->ForEach(visit_afresh);
    } else {
      visit_afresh(Chunk::OneRow());
    }
  }

  // Writes one value in the first stage, and an array in later ones.
  template <typename Compute>
  void WriteValues(Type type, uint32_t element_oid, Compute compute) {
    const auto write_fields = [&] {
      EachChunk([&](const Chunk& chunk) {
        const Vector values = compute(chunk);
        for (const Row row : chunk) {
          AppendField(type, values[row], out_);
        }
      });
    };
    out_ += kValue;
    if (rows_ == nullptr) {
      write_fields();
      return;
    }
    AppendSized(out_, [&] {
      WriteArrayHeader(element_oid);
      write_fields();
    });
  }

  void WriteArrayHeader(uint32_t element_oid) {
    const size_t count = rows_->count();
    Append<int32_t>(out_, count == 0 ? 0 : 1);  // Dimensions.
    Append<int32_t>(out_, 1);                   // It may have NULLs.
    Append(out_, element_oid);
    if (count != 0) {
      Append(out_, static_cast<uint32_t>(count));
      Append<int32_t>(out_, 1);  // The lower bound.
    }
  }

  Datum TagOf(const TagSlot& tag, const Vector* values, Row row) {
    key_.clear();
    Append(key_, tag.key);
    for (size_t i = 0; i < tag.values.size(); i++) {
      if (values[i][row].null) {
        return Datum::Null();
      }
      AppendKey(tag.values[i].type, values[i][row], key_);
    }
    return Datum::Of(evaluator_.scratch().Copy(View(tools_.tags.Sign(key_)).substr(0, WidthOf(Type::kUuid))));
  }

  RowSpool* rows_ = nullptr;
  Evaluator& evaluator_;
  Frontier* frontier_;
  SlotTools& tools_;
  Buffer& out_;
  Buffer key_;
  SlotSummary summary_;
  std::vector<double> shares_;  // For each slot so far, how much of its column it leaves, if it is a probe.
};

}  // namespace

SlotSummary WriteSlots(const Stage& stage, RowSpool* rows, Evaluator& evaluator, Frontier* frontier, SlotTools& tools,
                       Buffer& out) {
  SlotWriter writer(evaluator, frontier, tools, out);
  Append(out, static_cast<uint32_t>(stage.slots.size()));
  for (size_t i = 0; i < stage.slots.size(); i++) {
    const uint32_t table = stage.slot_tables[i];
    writer.StartSlot(table == kNoTable ? rows : &evaluator.subqueries->RowsOf(table));
    std::visit(writer, stage.slots[i]);
    Require(out.size() < INT32_MAX / 2, sqlstate::kLimitExceeded, "a statement's parameters cannot reach 1 GB");
  }
  return writer.summary();
}

}  // namespace fedb
