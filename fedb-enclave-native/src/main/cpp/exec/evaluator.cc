#include "exec/evaluator.h"

#include "exec/kernels.h"
#include "exec/subqueries.h"
#include "value/codec.h"

// The functions here recurse once for each level of an expression. Those marked noinline keep the frames small.
namespace fedb {
namespace {

constexpr Datum kNullDatum = Datum::Null();

void Fill(const Chunk& chunk, const Datum& value, Datum* out) {
  for (const Row row : chunk) {
    out[row] = value;
  }
}

[[gnu::noinline]] void SortValues(Type type, std::vector<Datum>& values) {
  std::sort(values.begin(), values.end(),
            [&](const Datum& a, const Datum& b) { return CompareValues(type, a, b) < 0; });
}

[[gnu::noinline]] void LookUp(Type type, const Evaluator::ValueSet& set, Vector sought, const Chunk& chunk,
                              Datum* out) {
  const Datum absent = set.has_null ? Datum::Null() : Datum::Boolean(false);
  if (set.sorted.empty()) {
    return Fill(chunk, absent, out);
  }
  WithComparison(type, [&](auto compare) {
    const auto less = [&](const Datum& a, const Datum& b) { return compare(a, b) < 0; };
    for (const Row row : chunk) {
      if (sought[row].null) {
        out[row] = Datum::Null();
      } else {
        const bool found = std::binary_search(set.sorted.begin(), set.sorted.end(), sought[row], less);
        out[row] = found ? Datum::Boolean(true) : absent;
      }
    }
  });
}

[[gnu::noinline]] void MatchMember(Type type, Vector sought, Vector member, const Chunk& chunk, Datum* out) {
  for (const Row row : chunk) {
    if (sought[row].null || member[row].null) {
      out[row] = Datum::Null();
    } else if (CompareValues(type, sought[row], member[row]) == 0) {
      out[row] = Datum::Boolean(true);
    }
  }
}

[[gnu::noinline]] void AddMembers(const Datum* values, size_t count, Arena& arena, Evaluator::ValueSet& set) {
  for (size_t i = 0; i < count; i++) {
    if (values[i].null) {
      set.has_null = true;
    } else {
      set.sorted.push_back(Retain(values[i], arena));
    }
  }
}

}  // namespace

Vector Evaluator::Evaluate(const Expr& expr, const Chunk& chunk) {
  if (chunk.count == 0 || expr.kind == Expr::Kind::kNull) {
    return Vector::Constant(&kNullDatum);
  }
  if (expr.kind == Expr::Kind::kColumn) {
    return chunk.columns[expr.index];
  }
  if (expr.kind == Expr::Kind::kArgument) {
    return Vector::Constant(&arguments_[expr.index].value);
  }
  Poll();
  const Chunk rows = expr.constant ? Chunk::OneRow() : chunk;
  auto* out = vectors_.Allocate<Datum>(rows.extent());
  const Arena::Mark mark = vectors_.mark();
  EvaluateCall(expr, rows, out);
  vectors_.Rewind(mark);
  return expr.constant ? Vector::Constant(out) : Vector::Flat(out);
}

const Vector* Evaluator::EvaluateAll(const std::vector<Expr>& exprs, const Chunk& chunk) {
  auto* vectors = vectors_.Allocate<Vector>(exprs.size());
  for (size_t i = 0; i < exprs.size(); i++) {
    vectors[i] = Evaluate(exprs[i], chunk);
  }
  return vectors;
}

Chunk Evaluator::Select(const Expr& condition, Chunk chunk) {
  const Vector passes = Evaluate(condition, chunk);
  chunk.Narrow(vectors_.Allocate<Row>(chunk.count), [&](Row row) { return passes[row].IsTrue(); });
  return chunk;
}

inline void Evaluator::EvaluateCall(const Expr& call, const Chunk& chunk, Datum* out) {
  if (call.kind == Expr::Kind::kSubquery) {
    return subqueries->Evaluate(call, EvaluateAll(call.operands, chunk), chunk, scratch_, out);
  }
  switch (call.op) {
    case Op::kAnd:
    case Op::kOr:
      return EvaluateLogic(call, chunk, out);
    case Op::kIn:
      return EvaluateIn(call, chunk, out);
    case Op::kCoalesce:
      return EvaluateCoalesce(call, chunk, out);
    case Op::kCase:
      return EvaluateCase(call, chunk, out);
    default:
      return ApplyKernel(call, {chunk, EvaluateAll(call.operands, chunk), out, scratch_});
  }
}

void Evaluator::EvaluateInto(const Expr& expr, const Chunk& chunk, Datum* out) {
  const Vector values = Evaluate(expr, chunk);
  for (const Row row : chunk) {
    out[row] = values[row];
  }
}

// In the lazy operations, `open` selects the rows that no operand has decided yet.
[[gnu::noinline]] void Evaluator::EvaluateLogic(const Expr& call, Chunk open, Datum* out) {
  const int64_t neutral = call.op == Op::kAnd ? 1 : 0;
  Fill(open, Datum::Integer(neutral), out);
  Row* const rows = vectors_.Allocate<Row>(open.count);
  const Arena::Mark mark = vectors_.mark();
  for (const Expr& operand : call.operands) {
    const Vector values = Evaluate(operand, open);
    open.Narrow(rows, [&](Row row) {
      const Datum& value = values[row];
      if (value.null || value.integer != neutral) {
        out[row] = value;
      }
      return value.null || value.integer == neutral;
    });
    vectors_.Rewind(mark);
  }
}

[[gnu::noinline]] void Evaluator::EvaluateIn(const Expr& call, Chunk open, Datum* out) {
  const Type type = call.operands[0].type;
  const Vector sought = Evaluate(call.operands[0], open);
  LookUp(type, ConstantMembers(call), sought, open, out);
  Row* const rows = vectors_.Allocate<Row>(open.count);
  const Arena::Mark mark = vectors_.mark();
  for (size_t i = 1; i < call.operands.size(); i++) {
    if (!call.operands[i].constant) {
      open.Narrow(rows, [&](Row row) { return !out[row].IsTrue(); });
      MatchMember(type, sought, Evaluate(call.operands[i], open), open, out);
      vectors_.Rewind(mark);
    }
  }
}

[[gnu::noinline]] const Evaluator::ValueSet& Evaluator::ConstantMembers(const Expr& in) {
  if (const auto known = sets_.find(&in); known != sets_.end()) {
    return known->second;
  }
  ValueSet set;
  for (size_t i = 1; i < in.operands.size(); i++) {
    const Expr& member = in.operands[i];
    if (member.array && !arguments_[member.index].value.null) {
      AddMembers(arguments_[member.index].elements, arguments_[member.index].count, lasting_, set);
    } else if (member.constant) {
      AddMembers(&EvaluateConstant(member), 1, lasting_, set);
    }
  }
  SortValues(in.operands[0].type, set.sorted);
  return sets_[&in] = std::move(set);
}

[[gnu::noinline]] void Evaluator::EvaluateCoalesce(const Expr& call, Chunk open, Datum* out) {
  Fill(open, Datum::Null(), out);
  Row* const rows = vectors_.Allocate<Row>(open.count);
  const Arena::Mark mark = vectors_.mark();
  for (const Expr& operand : call.operands) {
    EvaluateInto(operand, open, out);
    open.Narrow(rows, [&](Row row) { return out[row].null; });
    vectors_.Rewind(mark);
  }
}

[[gnu::noinline]] void Evaluator::EvaluateCase(const Expr& call, Chunk open, Datum* out) {
  Row* const rows = vectors_.Allocate<Row>(open.count);
  const Arena::Mark mark = vectors_.mark();
  for (size_t i = 0; i + 1 < call.operands.size(); i += 2) {
    const Vector condition = Evaluate(call.operands[i], open);
    Chunk chosen = open;
    chosen.Narrow(vectors_.Allocate<Row>(open.count), [&](Row row) { return condition[row].IsTrue(); });
    open.Narrow(rows, [&](Row row) { return !condition[row].IsTrue(); });
    EvaluateInto(call.operands[i + 1], chosen, out);
    vectors_.Rewind(mark);
  }
  EvaluateInto(call.operands.back(), open, out);
}

}  // namespace fedb
