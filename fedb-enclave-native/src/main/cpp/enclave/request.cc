#include "enclave/request.h"

namespace fedb {

Request::Request(std::shared_ptr<const Program> program, uint64_t number, Bytes arguments, Budget budget)
    : program_(std::move(program)),
      number_(number),
      budget_(std::move(budget)),
      temporary_(budget_),
      left_for_next_(budget_),
      arguments_(DecodeArguments(arguments)),
      evaluator_(arguments_, budget_, temporary_),
      backlog_charge_(budget_),
      results_(budget_) {}

const Argument* Request::DecodeArguments(Bytes encoded) {
  const auto& parameters = program_->parameters;
  Reader in(temporary_.Copy(encoded));
  Require(in.Count() == parameters.size(), sqlstate::kProtocolViolation, "the request has the wrong number of values");
  auto* arguments = temporary_.Allocate<Argument>(parameters.size());
  for (size_t i = 0; i < parameters.size(); i++) {
    const auto binary = in.Nullable();
    if (binary && parameters[i].array) {
      arguments[i] = DecodeArray(parameters[i].type, *binary);
    } else {
      arguments[i] = {binary ? DecodeValue(parameters[i].type, *binary, temporary_) : Datum::Null(), nullptr, 0};
    }
  }
  in.Expect(in.done());
  return arguments;
}

// The elements of all dimensions, as ANY sees them.
Argument Request::DecodeArray(Type type, Bytes binary) {
  Reader in(binary, sqlstate::kInvalidBinary);
  const size_t dimensions = in.Count();
  in.Take(8);  // Whether it has NULLs, and the OID of its elements.
  size_t count = dimensions == 0 ? 0 : 1;
  for (size_t i = 0; i < dimensions; i++) {
    count *= in.Read<uint32_t>();
    in.Expect(count <= binary.size() / 4);
    in.Take(4);  // The lower bound.
  }
  auto* elements = temporary_.Allocate<Datum>(count);
  for (size_t i = 0; i < count; i++) {
    const auto element = in.Nullable();
    elements[i] = element ? DecodeValue(type, *element, temporary_) : Datum::Null();
  }
  in.Expect(in.done());
  return {Datum::Boolean(true), elements, count};
}

void Request::StartStage(SlotTools& tools, Buffer& out) {
  Require(stage_done_ && (repeating_ || started_ < program_->stages.size()), sqlstate::kProtocolViolation,
          "the request is not ready for another stage");
  started_ = repeating_ ? 1 : started_ + 1;
  repeats_ += repeating_ ? 1 : 0;
  input_ended_ = stage_done_ = repeating_ = false;
  if (started_ == 1 && !program_->nested.empty()) {
    evaluator_.subqueries = &subqueries_.emplace(*program_, arguments_, budget_);
  }
  tail_.emplace(stage().tail, evaluator_, budget_);
  // A repeat starts from the first stage, so only that can widen its probes.
  Frontier* frontier = started_ == 1 ? tail_->frontier() : nullptr;
  if (frontier != nullptr) {
    frontier->attempt = repeats_;
  }
  const Journal::Mark mark = tools.journal.mark();
  try {
    const SlotSummary summary =
        WriteSlots(stage(), started_ == 1 ? nullptr : &left_for_next_, evaluator_, frontier, tools, out);
    Append(out, summary.slots_used);
    Append(out, WantedRows());
    Append(out, static_cast<uint8_t>(summary.put));
  } catch (...) {
    tools.journal.RollBack(mark);
    throw;
  }
  left_for_next_.Clear();
}

void Request::StoreBatch(Bytes rows, SlotTools& tools, Buffer& out) {
  Require(program_->stages.size() == 2 && program_->stages[0].tail.empty() && program_->nested.empty(),
          sqlstate::kProtocolViolation, "the program takes no batch");
  try {
    Bytes all = rows;
    StoreRows(all, UINT64_MAX, tools, out);
  } catch (const Error&) {
    // Slots go by the column, but the error to report is the first row's that has one.
    for (size_t row = 0; !rows.empty(); row++) {
      const Journal::Mark mark = tools.journal.mark();
      out.clear();
      try {
        StoreRows(rows, 1, tools, out);
      } catch (const Error& error) {
        Fail(error.state(), Buffer(error.what()) + " (row " + std::to_string(row) + ")");
      }
      tools.journal.RollBack(mark);
    }
    throw;
  }
}

void Request::StoreRows(Bytes& rows, uint64_t most, SlotTools& tools, Buffer& out) {
  left_for_next_.Clear();
  while (!rows.empty() && left_for_next_.count() < most) {
    evaluator_.Reset();
    left_for_next_.Add(ReadRows(rows, program_->stages[0].inputs, nullptr, most, evaluator_.scratch()));
  }
  started_ = 1;
  stage_done_ = true;
  StartStage(tools, out);
}

bool Request::Advance(Bytes rows, bool end_of_input, size_t max_rows, Channel& channel, Buffer& out) {
  Require(rows.empty() || !input_ended_, sqlstate::kProtocolViolation, "rows came after the end of the input");
  input_ended_ = input_ended_ || end_of_input;
  NoteInput(stage(), rows.size());
  const bool from_backlog = !backlog_.empty();
  if (from_backlog) {
    rows = Bytes(backlog_.append(rows)).substr(backlog_head_);
  }
  const bool fed = RunOrRepeat(rows, max_rows);
  KeepBacklog(stage_done_ ? Bytes() : rows, from_backlog);

  const RowQueue::Batch batch = results_.Pop(max_rows);
  const bool done = stage_done_ && results_.empty();
  const bool finished = done && InLastStage() && !repeating_;
  const State ended = repeating_ ? State::kRepeat : State::kDone;
  const State waiting = fed ? State::kHasOutput : State::kNeedsInput;
  Append(out, static_cast<uint8_t>(done ? ended : waiting));
  Append(out, static_cast<uint32_t>(done && !finished ? left_for_next_.count() : batch.count));
  Append(out, WantedRows());
  if (finished || batch.count > 0) {
    channel.SealRows(number_, finished, batch.messages, out);
  }
  return finished;
}

bool Request::Run(Bytes& rows, size_t max_rows) {
  while (!stage_done_ && !results_.HasMoreThanBatch(max_rows)) {
    evaluator_.Reset();
    const uint64_t demand = tail_->Demand();
    if (subqueries_ && subqueries_->IsLoading()) {
      subqueries_->Load(rows, input_ended_);
      if (subqueries_->IsLoading()) {
        return false;
      }
    } else if (const auto more = tail_->Resume()) {
      Collect(*more);
    } else if (demand > 0 && !rows.empty()) {
      const Stream* stream = subqueries_ && started_ == 1 ? subqueries_->main_stream() : nullptr;
      const Chunk chunk = ReadRows(rows, stage().inputs, stream, demand, evaluator_.scratch());
      Require(chunk.count > 0, sqlstate::kProtocolViolation, "a subquery's rows came too late");
      Collect(tail_->Feed(chunk));
    } else if (demand > 0 && !input_ended_) {
      return false;
    } else if (Frontier* frontier = tail_->frontier(); frontier != nullptr && !frontier->Settle()) {
      stage_done_ = repeating_ = true;
    } else if (const auto chunk = tail_->Drain()) {
      Collect(*chunk);
    } else {
      stage_done_ = true;
    }
  }
  return true;
}

bool Request::RunOrRepeat(Bytes& rows, size_t max_rows) {
  constexpr unsigned kMostRepeats = 100;
  try {
    return Run(rows, max_rows);
  } catch (const Error& error) {
    if (error.state() != kSerializationFailure || has_results_ || repeats_ >= kMostRepeats) {
      throw;
    }
    stage_done_ = repeating_ = true;
    return true;
  }
}

void Request::Collect(const Chunk& chunk) {
  if (chunk.count == 0) {
    return;
  }
  if (InLastStage()) {
    has_results_ = true;
    results_.Push(chunk, stage().outputs);
    return;
  }
  left_for_next_.Add(chunk);
}

void Request::KeepBacklog(Bytes unread, bool from_backlog) {
  if (from_backlog && 2 * unread.size() > backlog_.size()) {
    backlog_head_ = backlog_.size() - unread.size();
  } else {
    backlog_ = Buffer(unread);
    backlog_head_ = 0;
  }
  backlog_charge_.Set(backlog_.size());
}

// The host reads 0 as all rows, so a tail that needs none asks for one.
uint64_t Request::WantedRows() const {
  const uint64_t demand = tail_->Demand();
  return demand > INT64_MAX ? 0 : std::max<uint64_t>(demand, 1);
}

}  // namespace fedb
