#include "exec/bounds.h"

#include "exec/kernels.h"

namespace fedb {
namespace {

using Ranges = std::vector<KeyRange>;

// Whether the expression has the same key as column 0.
bool KeepsKey(const Expr& expr) {
  const Expr* at = &expr;
  while (at->kind == Expr::Kind::kCall && at->op == Op::kCast) {
    const Type to = at->type;
    at = at->operands.data();
    const Type from = at->type;
    const bool widens =
        (IsInteger(from) && IsInteger(to)) || (IsFloat(from) && IsFloat(to)) || (IsText(from) && IsText(to));
    if (!widens || to < from) {
      return false;
    }
  }
  return at->kind == Expr::Kind::kColumn;
}

bool IsSortKey(const Expr& expr) { return expr.kind == Expr::Kind::kCall && expr.op == Op::kSortKey; }

KeyRange RangeOfValue(Type type, const Datum& value, int32_t order, Evaluator& evaluator) {
  Buffer key;
  Index::MakeKeyOfValue(type, value, order, evaluator.scratch(), key);
  return KeyRange::StartingWith(key);
}

KeyRange RangeOfSortKey(const Datum& value, int32_t order) {
  Buffer key;
  Index::MakeKey(Type::kBytea, value, order, key);
  return KeyRange::StartingWith(key);
}

[[gnu::noinline]] void Unite(Ranges& ranges) {
  std::sort(ranges.begin(), ranges.end(), [](const KeyRange& a, const KeyRange& b) { return a.low < b.low; });
  Ranges united;
  for (KeyRange& range : ranges) {
    if (united.empty() || united.back().end < range.low) {
      united.push_back(std::move(range));
    } else if (united.back().end < range.end) {
      united.back().end = std::move(range.end);
    }
  }
  ranges = std::move(united);
}

[[gnu::noinline]] void Intersect(Ranges& ranges, const Ranges& others) {
  Ranges common;
  auto a = ranges.begin();
  auto b = others.begin();
  while (a != ranges.end() && b != others.end()) {
    KeyRange both{std::max(a->low, b->low), std::min(a->end, b->end)};
    if (both.low < both.end) {
      common.push_back(std::move(both));
    }
    if (a->end < b->end) {
      ++a;
    } else {
      ++b;
    }
  }
  ranges = std::move(common);
}

Ranges BoundsOfComparison(const Expr& call, int32_t order, Evaluator& evaluator) {
  const bool flipped = call.operands[0].constant;
  const Expr& bound = call.operands[flipped ? 0 : 1];
  const Expr& subject = call.operands[flipped ? 1 : 0];
  const bool collated = IsSortKey(subject) && subject.option == order && KeepsKey(subject.operands[0]);
  const bool direct = KeepsKey(subject) && (order == Index::kOwnOrder || call.op == Op::kEqual);
  if (!bound.constant || !(collated || direct)) {
    return {KeyRange::All()};
  }
  const Datum& value = evaluator.EvaluateConstant(bound);
  if (value.null) {
    return {};
  }
  KeyRange range = collated ? RangeOfSortKey(value, order) : RangeOfValue(bound.type, value, order, evaluator);
  if (call.op != Op::kEqual) {
    if ((call.op == Op::kLess || call.op == Op::kLessOrEqual) != flipped) {
      range.low = KeyRange::All().low;
    } else {
      range.end = KeyRange::All().end;
    }
  }
  return {std::move(range)};
}

bool TestsColumnAgainstConstants(const Expr& call) {
  return KeepsKey(call.operands[0]) &&
         std::all_of(call.operands.begin() + 1, call.operands.end(), [](const Expr& e) { return e.constant; });
}

Ranges BoundsOfIn(const Expr& call, int32_t order, Evaluator& evaluator) {
  Ranges ranges;
  for (const Datum& member : evaluator.ConstantMembers(call).sorted) {
    ranges.push_back(RangeOfValue(call.operands[0].type, member, order, evaluator));
  }
  Unite(ranges);
  return ranges;
}

Ranges BoundsOfLike(const Expr& call, Evaluator& evaluator) {
  const Datum& pattern = evaluator.EvaluateConstant(call.operands[1]);
  const Datum& escape = evaluator.EvaluateConstant(call.operands[2]);
  if (pattern.null || escape.null) {
    return {};
  }
  const Buffer prefix =
      text::LikePattern(Unpadded(call.operands[1].type, pattern), Unpadded(call.operands[2].type, escape))
          .FixedPrefix();
  // The key of a CHAR lacks its padding, which the prefix may reach into.
  const Bytes kept = call.operands[0].type == Type::kChar ? text::TrimPadding(prefix) : prefix;
  return {KeyRange::StartingWith(Buffer{kKeyOfValue}.append(kept))};
}

[[gnu::noinline]] Ranges BoundsOfTest(const Expr& test, int32_t order, Evaluator& evaluator) {
  if (test.constant) {
    return evaluator.EvaluateConstant(test).IsTrue() ? Ranges{KeyRange::All()} : Ranges{};
  }
  if (test.kind == Expr::Kind::kCall) {
    if (test.op == Op::kIsNull && KeepsKey(test.operands[0])) {
      return {};
    }
    if (test.op >= Op::kEqual && test.op <= Op::kGreaterOrEqual && test.op != Op::kNotEqual) {
      return BoundsOfComparison(test, order, evaluator);
    }
    if ((test.op == Op::kIn || (test.op == Op::kLike && order == Index::kOwnOrder)) &&
        TestsColumnAgainstConstants(test)) {
      return test.op == Op::kIn ? BoundsOfIn(test, order, evaluator) : BoundsOfLike(test, evaluator);
    }
  }
  return {KeyRange::All()};
}

}  // namespace

std::vector<KeyRange> BoundsOf(const Expr& predicate, int32_t order, Evaluator& evaluator) {
  if (predicate.constant || predicate.kind != Expr::Kind::kCall ||
      (predicate.op != Op::kAnd && predicate.op != Op::kOr)) {
    return BoundsOfTest(predicate, order, evaluator);
  }
  Ranges ranges = BoundsOf(predicate.operands[0], order, evaluator);
  for (size_t i = 1; i < predicate.operands.size(); i++) {
    Ranges more = BoundsOf(predicate.operands[i], order, evaluator);
    if (predicate.op == Op::kAnd) {
      Intersect(ranges, more);
    } else {
      std::move(more.begin(), more.end(), std::back_inserter(ranges));
    }
  }
  Unite(ranges);
  return ranges;
}

int32_t CollationIn(const Expr& predicate) {
  int32_t order = IsSortKey(predicate) ? predicate.option : Index::kOwnOrder;
  for (size_t i = 0; i < predicate.operands.size() && order == Index::kOwnOrder; i++) {
    order = CollationIn(predicate.operands[i]);
  }
  return order;
}

}  // namespace fedb
