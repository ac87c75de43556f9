#pragma once

#include <functional>

#include "exec/row_spool.h"
#include "exec/rows.h"
#include "exec/tail.h"

namespace fedb {

// One request's tables, and the subqueries that run on them or on arrays of records.
class Subqueries {
 public:
  // The chunk is valid only during the call.
  using Visit = std::function<void(const Chunk&)>;

  Subqueries(const Program& program, const Argument* arguments, Budget& budget);
  Subqueries(const Subqueries&) = delete;
  Subqueries& operator=(const Subqueries&) = delete;
  ~Subqueries();

  bool IsLoading() const { return loading_ < states_.size(); }

  // Takes the tables' rows from the front of the first stage's messages.
  void Load(Bytes& messages, bool end_of_input);

  // That of the first stage's own rows; null if there are no tables.
  const Stream* main_stream() const { return main_stream_.fields == 0 ? nullptr : &main_stream_; }

  RowSpool& RowsOf(uint32_t table) const;

  // Visits the rows that a call gives for one row of its operands.
  void Run(const Expr& call, const Vector* operands, Row row, const Visit& visit);

  // Gives each row the value of the call's only row, or NULL if it has none. The arena gets the values' bytes.
  void Evaluate(const Expr& call, const Vector* operands, const Chunk& chunk, Arena& arena, Datum* out);

 private:
  struct State;

  // A stretch of a subquery's entries.
  struct Matches {
    size_t first = 0;
    size_t end = 0;
  };

  void SkipSubqueries();
  void BuildIndex(State& subquery) const;
  Matches FindMatches(State& subquery) const;
  void FeedMatches(State& subquery, Matches matches, const Visit& visit);
  Datum ValueOf(const Expr& call, const Vector* operands, Row row, Arena& arena);

  Budget& budget_;
  std::vector<std::unique_ptr<State>> states_;
  size_t loading_ = 0;
  Stream main_stream_{kNoTable, 0, 0};
};

}  // namespace fedb
