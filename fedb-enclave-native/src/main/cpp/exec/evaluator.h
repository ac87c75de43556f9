#pragma once

#include <map>

#include "exec/program.h"
#include "exec/vector.h"

namespace fedb {

// One of a request's sealed values. For an array, `value` tells only whether it is NULL.
struct Argument {
  Datum value;
  const Datum* elements;
  size_t count;
};

// What the limits of a request's two stages tell each other.
struct Shortlist {
  unsigned widenings = 0;
  bool full = false;
};

class Subqueries;

// Evaluates one request's expressions, a chunk at a time. Results are valid until the next Reset.
class Evaluator {
 public:
  // The constant members of an IN.
  struct ValueSet {
    std::vector<Datum> sorted;
    bool has_null = false;
  };

  // The arguments and the arena must outlive it.
  Evaluator(const Argument* arguments, Budget& budget, Arena& lasting)
      : arguments_(arguments), budget_(budget), lasting_(lasting), vectors_(budget), scratch_(budget) {}

  Vector Evaluate(const Expr& expr, const Chunk& chunk);
  const Vector* EvaluateAll(const std::vector<Expr>& exprs, const Chunk& chunk);
  const Datum& EvaluateConstant(const Expr& expr) { return Evaluate(expr, Chunk::OneRow())[0]; }

  // The rows for which the condition is true.
  Chunk Select(const Expr& condition, Chunk chunk);

  const ValueSet& ConstantMembers(const Expr& in);

  // Memory that is valid until the next Reset.
  Arena& scratch() { return scratch_; }

  // See Budget::Poll.
  void Poll() const { budget_.Poll(); }

  void Reset() {
    Poll();
    vectors_.Reset();
    scratch_.Reset();
  }

  Subqueries* subqueries = nullptr;  // Set if the program has any.
  Shortlist shortlist;

 private:
  [[gnu::always_inline]] inline void EvaluateCall(const Expr& call, const Chunk& chunk, Datum* out);
  void EvaluateLogic(const Expr& call, Chunk open, Datum* out);
  void EvaluateIn(const Expr& call, Chunk open, Datum* out);
  void EvaluateCoalesce(const Expr& call, Chunk open, Datum* out);
  void EvaluateCase(const Expr& call, Chunk open, Datum* out);
  void EvaluateInto(const Expr& expr, const Chunk& chunk, Datum* out);

  const Argument* arguments_;
  const Budget& budget_;
  Arena& lasting_;
  Arena vectors_;  // A stack: operands are taken back as soon as their call has its result.
  Arena scratch_;
  std::map<const Expr*, ValueSet> sets_;
};

}  // namespace fedb
