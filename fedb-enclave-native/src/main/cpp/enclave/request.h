#pragma once

#include "enclave/channel.h"
#include "enclave/slots.h"
#include "exec/rows.h"
#include "exec/subqueries.h"
#include "exec/tail.h"

namespace fedb {

// One run of a program. After a failure it must be dropped. Not thread-safe.
class Request {
 public:
  Request(std::shared_ptr<const Program> program, uint64_t number, Bytes arguments, Budget budget);

  // Starts the first stage, or the next once one is done, and appends what io.fedb.enclave.Stage reads.
  void StartStage(SlotTools& tools, Buffer& out);

  // Starts the second stage, on rows that the driver sealed in place of the first one's. Nothing may follow.
  void StoreBatch(Bytes rows, SlotTools& tools, Buffer& out);
  // Appends what io.fedb.enclave.Progress holds. Gives true when the last stage is done.
  bool Advance(Bytes rows, bool end_of_input, size_t max_rows, Channel& channel, Buffer& out);

 private:
  enum class State : uint8_t { kNeedsInput, kHasOutput, kDone, kRepeat };

  const Stage& stage() const { return program_->stages[started_ - 1]; }
  bool InLastStage() const { return started_ == program_->stages.size(); }

  const Argument* DecodeArguments(Bytes encoded);
  Argument DecodeArray(Type type, Bytes binary);

  void StoreRows(Bytes& rows, uint64_t most, SlotTools& tools, Buffer& out);
  // Runs the tail until a batch of results is ready. Gives false if it needs more input first.
  bool Run(Bytes& rows, size_t max_rows);
  // The same, but after a failed Recheck it has the request start again, if no result has come of it yet.
  bool RunOrRepeat(Bytes& rows, size_t max_rows);
  void Collect(const Chunk& chunk);
  void KeepBacklog(Bytes unread, bool from_backlog);
  uint64_t WantedRows() const;

  const std::shared_ptr<const Program> program_;
  const uint64_t number_;
  Budget budget_;

  // The request's temporary partition: its arguments, and the rows that its stages leave for each other.
  Arena temporary_;
  RowSpool left_for_next_;

  const Argument* const arguments_;
  std::optional<Subqueries> subqueries_;
  Evaluator evaluator_;
  std::optional<Tail> tail_;
  size_t started_ = 0;
  unsigned repeats_ = 0;
  bool repeating_ = false;
  bool has_results_ = false;
  bool input_ended_ = false;
  bool stage_done_ = true;

  // Input that has not been run, since results were not being taken.
  Buffer backlog_;
  size_t backlog_head_ = 0;
  Charge backlog_charge_;

  RowQueue results_;
};

}  // namespace fedb
