#include "exec/frame_totals.h"

#include "value/codec.h"

namespace fedb {
namespace {

constexpr size_t kBlock = 16;

}  // namespace

Datum FrameTotals::Of(const Spans& frame) {
  const bool whole = frame[1].size() == 0 && frame[2].size() == 0;
  const bool grows = whole && held_ && held_->start == frame[0].start && held_->end <= frame[0].end;
  if (grows && held_->end == frame[0].end) {
    return *result_;
  }
  memory_.scratch.Reset();
  if (grows) {
    AddEach(0, {held_->end, frame[0].end}, state_);
  } else {
    Restart(state_);
    std::for_each(frame.begin(), frame.end(), [this](Span span) { Add(span); });
  }
  held_ = whole ? std::optional(frame[0]) : std::nullopt;
  result_ = Retain(FinishAggregate(aggregate_, state_, memory_.scratch), memory_.lasting);
  return *result_;
}

void FrameTotals::Add(Span span) {
  if (aggregate_.function == Aggregate::Function::kFirst) {
    span.end = std::min(span.end, span.start + 1);
  }
  // The first frame may be the only one, which blocks would not repay.
  if (levels_.empty() && result_ && span.size() > 2 * kBlock && CanMerge(aggregate_)) {
    BuildLevels();
  }
  AddLevel(0, span, state_);
}

void FrameTotals::AddLevel(size_t level, Span span, Accumulator& state) {
  const Span blocks{(span.start + kBlock - 1) / kBlock, span.end / kBlock};
  if (level == levels_.size() || blocks.start >= blocks.end) {
    return AddEach(level, span, state);
  }
  AddEach(level, {span.start, blocks.start * kBlock}, state);
  AddLevel(level + 1, blocks, state);
  AddEach(level, {blocks.end * kBlock, span.end}, state);
}

void FrameTotals::AddEach(size_t level, Span span, Accumulator& state) {
  if (level == 0) {
    return AccumulateAll(aggregate_, values_.data() + span.start, span.size(), state, memory_);
  }
  for (size_t i = span.start; i < span.end; i++) {
    Merge(aggregate_, levels_[level - 1][i], state, memory_);
  }
}

void FrameTotals::BuildLevels() {
  charge_.Set(values_.size() / (kBlock - 1) * sizeof(Accumulator));
  for (size_t count = values_.size() / kBlock; count > 0; count /= kBlock) {
    std::vector<Accumulator> blocks(count);
    for (size_t i = 0; i < count; i++) {
      AddEach(levels_.size(), {i * kBlock, (i + 1) * kBlock}, blocks[i]);
    }
    levels_.push_back(std::move(blocks));
  }
}

}  // namespace fedb
