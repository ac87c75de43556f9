#include "exec/program.h"

#include "exec/kernels.h"
#include "exec/typing.h"

namespace fedb {
namespace {

constexpr uint8_t kProgramVersion = 2;

// A level takes up to about 500 bytes of stack, and callers may have only 512 KB.
constexpr int kMaxDepth = 500;
// As much stack as running a subquery takes.
constexpr int kSubqueryDepth = 8;

using Columns = std::vector<Type>;

void ExpectValid(bool condition, const char* message) { Require(condition, sqlstate::kProtocolViolation, message); }

class ProgramDecoder {
 public:
  ProgramDecoder(Bytes encoded, MappingStore& store) : in_(encoded), store_(store) {}

  Program Decode() {
    Require(in_.Read<uint8_t>() == kProgramVersion, sqlstate::kNotSupported,
            "the driver's plans are of a version that this enclave does not know");
    program_.parameters = List([&] { return Program::Parameter{ReadType(), in_.Flag()}; });
    for (size_t left = in_.Count(); left > 0; left--) {
      program_.nested.push_back(ReadNested());
    }
    variables_.clear();
    Columns columns;
    program_.stages = List([&] { return ReadStage(columns); });
    in_.Expect(in_.done() && !program_.stages.empty());
    return std::move(program_);
  }

 private:
  template <typename Read>
  std::vector<std::invoke_result_t<Read>> List(Read read) {
    std::vector<std::invoke_result_t<Read>> items;
    for (size_t left = in_.Count(); left > 0; left--) {
      items.push_back(read());
    }
    return items;
  }

  template <typename Enum>
  Enum ReadEnum(Enum last) {
    const auto code = in_.Read<uint8_t>();
    in_.Expect(code <= static_cast<uint8_t>(last));
    return static_cast<Enum>(code);
  }

  Type ReadType() { return TypeOf(in_.Read<uint8_t>()); }

  // Here and below, `columns` describes the current rows, and is changed to describe those that come out.
  Stage ReadStage(Columns& columns) {
    Stage stage;
    stage.slots = List([&] {
      auto kind = in_.Read<uint8_t>();
      if (kind != 5) {
        stage.slot_tables.push_back(kNoTable);
        return ReadSlot(kind, columns);
      }
      const Nested& table = Definition(stage.slot_tables.emplace_back(in_.Read<uint32_t>()), true);
      kind = in_.Read<uint8_t>();
      return ReadSlot(kind, table.outputs);
    });
    stage.inputs = ReadInputs(columns);
    stage.tail = List([&] { return ReadOperator(columns); });
    stage.outputs = columns;
    Require(columns.size() <= INT16_MAX, sqlstate::kLimitExceeded, "a result has too many columns");
    return stage;
  }

  std::vector<Input> ReadInputs(Columns& columns) {
    columns.clear();
    return List([&] {
      const Type type = columns.emplace_back(ReadType());
      const auto partition = in_.Read<int32_t>();
      const bool joined = partition == -1;
      return Input{type, partition == 0 || joined ? nullptr : &store_.Open(partition, type).values, joined};
    });
  }

  Nested ReadNested() {
    Nested nested;
    Columns columns;
    deepest_ = 0;
    variables_.clear();
    nested.is_table = in_.Flag();
    nested.inputs = ReadInputs(columns);
    if (!nested.is_table) {
      nested.table = in_.Read<uint32_t>();
      if (nested.table != kNoTable) {
        columns = Definition(nested.table, true).outputs;
      }
      nested.keys = List([&] { return ReadKey(columns); });
      nested.variables = variables_ = List([&] { return ReadType(); });
      nested.sought = List([&] { return ReadKey({}); });
      in_.Expect(nested.keys.size() == nested.sought.size() && (nested.keys.empty() || nested.table != kNoTable));
    }
    nested.tail = List([&] { return ReadOperator(columns); });
    nested.outputs = columns;
    nested.depth = deepest_ + kSubqueryDepth;
    return nested;
  }

  // A definition can name only earlier ones, so none runs inside itself.
  const Nested& Definition(uint32_t index, bool is_table) const {
    ExpectValid(index < program_.nested.size() && program_.nested[index].is_table == is_table,
                "the plan names a table or a subquery that does not exist");
    return program_.nested[index];
  }

  // Gives the types of the subquery's rows.
  [[gnu::noinline]] const Columns& ReadSubquery(Expr& call, const Columns& columns, int depth) {
    call.kind = Expr::Kind::kSubquery;
    call.constant = false;
    call.index = in_.Read<uint32_t>();
    const Nested& subquery = Definition(call.index, false);
    Reach(depth + subquery.depth);
    Columns expected = subquery.variables;
    if (subquery.table == kNoTable) {
      expected.push_back(Type::kOpaque);
    }
    in_.Expect(in_.Count() == expected.size());
    for (const Type type : expected) {
      Expr& operand = call.operands.emplace_back();
      ReadInto(operand, columns, depth + 1);
      ExpectValid(operand.type == type && !operand.array, "the plan gives a subquery a value of the wrong type");
    }
    return subquery.outputs;
  }

  Sort ReadSort(const Columns& columns) {
    return Sort{List([&] {
      Sort::Key key{ReadKey(columns), {}};
      key.order = {in_.Flag(), in_.Flag()};
      return key;
    })};
  }

  Window ReadWindow(const Columns& columns) {
    Window window;
    window.partition = List([&] { return ReadKey(columns); });
    window.order = ReadSort(columns);
    window.frame = ReadFrame(columns, window.order);
    window.kind = ReadEnum(Window::Kind::kTile);
    window.number = ReadTyped(columns, Type::kBigint);
    window.aggregate = ReadAggregate(columns);
    window.target = in_.Read<uint32_t>();
    const Aggregate& aggregate = window.aggregate;
    const auto function =
        window.kind >= Window::Kind::kUnit ? Aggregate::Function::kCount : Aggregate::Function::kFirst;
    ExpectValid(window.target < columns.size() && columns[window.target] == aggregate.type &&
                    !aggregate.IsOrderedSet() &&
                    (window.kind == Window::Kind::kFrame || aggregate.function == function),
                "the plan has a window of the wrong type");
    return window;
  }

  Frame ReadFrame(const Columns& columns, const Sort& order) {
    Frame frame;
    frame.unit = ReadEnum(Frame::Unit::kRange);
    const bool range = frame.unit == Frame::Unit::kRange;
    in_.Expect(!range || order.keys.size() == 1);
    frame.position = ReadKey(columns);
    frame.start = ReadTyped(columns, range ? frame.position.type : Type::kBigint);
    frame.end = ReadTyped(columns, frame.start.type);
    frame.exclusion = ReadEnum(Frame::Exclusion::kTies);
    frame.valid = ReadTyped({}, Type::kBoolean);
    return frame;
  }

  Recurse ReadRecurse(const Columns& columns) {
    Recurse recurse;
    recurse.types = ReadSubquery(recurse.step, columns, 1);
    recurse.distinct = in_.Flag();
    ExpectValid(recurse.types == columns &&
                    (!recurse.distinct || std::count(columns.begin(), columns.end(), Type::kOpaque) == 0),
                "the plan recurses on rows of the wrong types");
    return recurse;
  }

  Expand ReadExpand(Columns& columns) {
    Expand expand{List([&] { return List([&] { return ReadExpr(columns); }); })};
    in_.Expect(!expand.rows.empty());
    columns.clear();
    for (const Expr& cell : expand.rows[0]) {
      columns.push_back(cell.type);
    }
    for (const std::vector<Expr>& row : expand.rows) {
      ExpectValid(std::equal(row.begin(), row.end(), columns.begin(), columns.end(),
                             [](const Expr& cell, Type type) { return cell.type == type; }),
                  "the plan lists rows of different types");
    }
    return expand;
  }

  Join ReadJoin(const Columns& columns) {
    Join join;
    Columns joined;
    join.targets = List([&] {
      const auto target = in_.Read<uint32_t>();
      in_.Expect(target < columns.size());
      joined.push_back(columns[target]);
      return target;
    });
    join.subqueries = List([&] {
      Expr call;
      ExpectValid(ReadSubquery(call, columns, 1) == joined, "the plan joins rows of the wrong types");
      return call;
    });
    join.outer = in_.Flag();
    return join;
  }

  void Reach(int depth) {
    Require(depth <= kMaxDepth, sqlstate::kTooComplex, "an expression on confidential values is nested too deep");
    deepest_ = std::max(deepest_, depth);
  }

  Slot ReadSlot(uint8_t kind, const Columns& columns) {
    switch (kind) {
      case 0: {
        const auto partition = in_.Read<int32_t>();
        Expr value = ReadExpr(columns);
        Partition& values = store_.Open(partition, value.type).values;
        values.Expect(LargestStored(value));
        return PutSlot{&values, std::move(value)};
      }
      case 1:
        return TagSlot{in_.Read<int32_t>(), List([&] { return ReadKey(columns); })};
      case 2: {
        const auto column = in_.Read<uint32_t>();
        ExpectValid(column < columns.size(), "the plan gives back a column that does not exist");
        return PlainSlot{column, columns[column], in_.Read<uint32_t>()};
      }
      case 3:
        return CheckSlot{ReadTyped(columns, Type::kBoolean), Buffer(in_.Sized())};
      default:
        in_.Expect(kind == 4);
        return ReadProbe();
    }
  }

  // A probe has its partition's type only in the references to column 0.
  ProbeSlot ReadProbe() {
    constexpr uint8_t kHasDimensions = 0x80;
    const auto partition = in_.Read<int32_t>();
    Columns probed;
    inferred_ = &probed;
    Expr predicate = ReadTyped(probed, Type::kBoolean);
    inferred_ = nullptr;
    ExpectValid(!probed.empty(), "the plan has a probe that reads no column");
    const bool indexed = in_.Flag();
    const auto use = in_.Read<uint8_t>();
    const auto need = static_cast<ProbeSlot::Need>((use & ~kHasDimensions) >> 1);
    ExpectValid(need <= ProbeSlot::Need::kIfItPays, "the plan has a probe of an unknown kind");
    ProbeSlot probe{&store_.Open(partition, probed[0]), std::move(predicate), indexed, (use & 1) != 0, need};
    if ((use & kHasDimensions) != 0) {
      probe.dimensions = List([&] { return in_.Read<uint32_t>(); });
    }
    return probe;
  }

  Operator ReadOperator(Columns& columns) {
    Columns results;
    const auto result = [&](auto typed) {
      results.push_back(typed.type);
      return typed;
    };
    const auto kind = in_.Read<uint8_t>();
    switch (kind) {
      case 0:
        return Filter{ReadTyped(columns, Type::kBoolean)};
      case 1: {
        Project project{List([&] { return result(ReadExpr(columns)); })};
        columns = results;
        return project;
      }
      case 2:
      case 7: {
        Group group;
        group.keys = List([&] { return result(ReadKey(columns)); });
        group.aggregates = List([&] { return result(ReadAggregate(columns)); });
        group.sets = {std::vector<bool>(group.keys.size(), true)};
        if (kind == 7) {
          group.sets = List([&] { return List([&] { return in_.Flag(); }); });
        }
        in_.Expect(!group.sets.empty() && std::all_of(group.sets.begin(), group.sets.end(), [&](const auto& set) {
          return set.size() == group.keys.size();
        }));
        columns = results;
        return group;
      }
      case 3:
        return ReadSort(columns);
      case 8:
        return Recheck{ReadTyped(columns, Type::kBoolean)};
      case 6:
        return ReadWindow(columns);
      case 5:
        return ReadJoin(columns);
      case 9:
        return ReadRecurse(columns);
      case 10:
        return ReadExpand(columns);
      case 11:
        return Repeat{ReadTyped(columns, Type::kBigint)};
      default: {
        in_.Expect(kind == 4 || kind == 12 || kind == 13);
        Limit limit;
        if (kind != 4) {
          limit.role = kind == 12 ? Limit::Role::kShortlist : Limit::Role::kQuota;
        }
        limit.offset = ReadTyped({}, Type::kBigint);
        limit.count = ReadTyped({}, Type::kBigint);
        return limit;
      }
    }
  }

  Aggregate ReadAggregate(const Columns& columns) {
    Aggregate aggregate;
    aggregate.function = ReadEnum(Aggregate::Function::kPercentileCont);
    aggregate.type = ReadType();
    aggregate.distinct = in_.Flag();
    if (in_.Flag()) {
      aggregate.argument = ReadExpr(columns);
    }
    if (in_.Flag()) {
      aggregate.filter = ReadTyped(columns, Type::kBoolean);
    }
    aggregate.option = in_.Read<int32_t>();
    aggregate.sorted_by = ReadSort(columns);
    if (in_.Flag()) {
      aggregate.fraction = ReadTyped({}, Type::kDouble);
    }
    ExpectValid(IsWellTyped(aggregate), "the plan has an aggregate of the wrong type");
    return aggregate;
  }

  Expr ReadKey(const Columns& columns) {
    Expr key = ReadExpr(columns);
    ExpectValid(key.type != Type::kOpaque, "the plan compares an opaque column");
    return key;
  }

  Expr ReadTyped(const Columns& columns, Type type) {
    Expr expr = ReadExpr(columns);
    ExpectValid(expr.type == type, "the plan has a condition or a limit of the wrong type");
    return expr;
  }

  Expr ReadExpr(const Columns& columns) {
    Expr expr;
    ReadInto(expr, columns, 1);
    ExpectValid(!expr.array, "the plan uses an array outside IN");
    return expr;
  }

  void ReadInto(Expr& expr, const Columns& columns, int depth) {
    Reach(depth);
    expr.type = ReadType();
    expr.kind = ReadEnum(Expr::Kind::kSubquery);
    if (expr.kind == Expr::Kind::kSubquery) {
      const Columns& row = ReadSubquery(expr, columns, depth);
      ExpectValid(row.size() == 1 && row[0] == expr.type, "the plan has a subquery of the wrong type");
      return;
    }
    if (expr.kind != Expr::Kind::kCall) {
      ReadLeaf(expr, columns);
      return;
    }
    expr.op = ReadEnum(kLastOp);
    expr.option = in_.Read<int32_t>();
    for (size_t left = in_.Count(); left > 0; left--) {
      Expr& operand = expr.operands.emplace_back();
      ReadInto(operand, columns, depth + 1);
      expr.constant = expr.constant && operand.constant;
    }
    if (!IsWellTyped(expr)) {
      RejectCall(expr);
    }
  }

  [[noreturn, gnu::noinline]] static void RejectCall(const Expr& call) {
    Fail(sqlstate::kProtocolViolation,
         "the plan applies operation " + std::to_string(static_cast<int>(call.op)) + " to the wrong types");
  }

  void ReadLeaf(Expr& expr, const Columns& columns) {
    if (expr.kind == Expr::Kind::kNull) {
      return;
    }
    expr.index = in_.Read<uint32_t>();
    if (const uint32_t variable = ~expr.index; expr.kind == Expr::Kind::kArgument && variable < variables_.size()) {
      ExpectValid(variables_[variable] == expr.type, "the plan reads a variable of another type");
      expr.index = static_cast<uint32_t>(program_.parameters.size()) + variable;
      expr.constant = false;
      return;
    }
    if (expr.kind == Expr::Kind::kArgument) {
      const auto& parameters = program_.parameters;
      ExpectValid(expr.index < parameters.size() && parameters[expr.index].type == expr.type,
                  "the plan reads an argument that is missing or of another type");
      expr.array = parameters[expr.index].array;
      return;
    }
    if (inferred_ != nullptr && inferred_->empty()) {
      inferred_->push_back(expr.type);
    }
    ExpectValid(expr.index < columns.size() && columns[expr.index] == expr.type,
                "the plan reads a column that is missing or of another type");
    expr.constant = false;
  }

  Reader in_;
  MappingStore& store_;
  Program program_;
  Columns* inferred_ = nullptr;
  Columns variables_;
  int deepest_ = 0;
};

}  // namespace

Program DecodeProgram(Bytes encoded, MappingStore& store) { return ProgramDecoder(encoded, store).Decode(); }

}  // namespace fedb
