#include "exec/subqueries.h"

#include "exec/key_table.h"

namespace fedb {
namespace {

constexpr std::string_view kCardinalityViolation = "21000";
constexpr size_t kMostRemembered = 1 << 16;
constexpr size_t kEnd = SIZE_MAX;

// Gives false if a value is NULL, which equals nothing.
bool MakeKey(const std::vector<Expr>& exprs, const Vector* values, Row row, Buffer& key) {
  key.clear();
  for (size_t i = 0; i < exprs.size(); i++) {
    if (values[i][row].null) {
      return false;
    }
    AppendKey(exprs[i].type, values[i][row], key);
  }
  return true;
}

}  // namespace

struct Subqueries::State {
  // A table's row, and the next one with the same key.
  struct Entry {
    const Vector* columns;
    Row row;
    size_t next;
  };

  State(const Nested& nested, std::vector<Argument> values, Budget& budget)
      : definition(nested),
        arguments(std::move(values)),
        lasting(budget),
        evaluator(arguments.data(), budget, lasting),
        rows(budget),
        keys(budget),
        charge(budget),
        calls(budget) {}

  void Feed(const Chunk& chunk, const Visit& visit) { Pass(tail->Feed(chunk), visit); }

  void Finish(const Visit& visit) {
    while (const auto chunk = tail->Drain()) {
      Pass(*chunk, visit);
    }
    tail.reset();
  }

  void Pass(const Chunk& first, const Visit& visit) {
    for (std::optional<Chunk> chunk = first; chunk; chunk = tail->Resume()) {
      if (chunk->count > 0) {
        visit(*chunk);
      }
      evaluator.Reset();
    }
  }

  const Nested& definition;
  std::vector<Argument> arguments;
  Arena lasting;
  Evaluator evaluator;
  std::optional<Tail> tail;
  Buffer key;

  // Of a table.
  Stream stream{};
  RowSpool rows;
  std::optional<Error> failure;  // PostgreSQL raises a subquery's error only if some row needs it.

  // Of a subquery with keys: the first entry of each key.
  bool indexed = false;
  KeyTable keys;
  std::vector<size_t> heads;
  std::vector<Entry> entries;
  Charge charge;

  // Of a subquery on a table: the value for each list of variables seen.
  KeyTable calls;
  std::vector<Datum> values;
};

Subqueries::Subqueries(const Program& program, const Argument* arguments, Budget& budget) : budget_(budget) {
  for (const Nested& nested : program.nested) {
    std::vector<Argument> values(arguments, arguments + program.parameters.size());
    values.resize(values.size() + nested.variables.size());
    State& state = *states_.emplace_back(std::make_unique<State>(nested, std::move(values), budget));
    state.evaluator.subqueries = this;
    state.stream = {static_cast<uint32_t>(states_.size() - 1), main_stream_.first_field, 0};
    main_stream_.first_field += nested.is_table ? FieldsOf(nested.inputs) : 0;
    // A table that is searched, or read anew for each outer row, would be too slow on a tape.
    if (nested.table != kNoTable && (!nested.keys.empty() || !nested.variables.empty())) {
      states_[nested.table]->rows.Pin();
    }
  }
  main_stream_.fields = main_stream_.first_field + FieldsOf(program.stages[0].inputs) + 1;
  SkipSubqueries();
}

Subqueries::~Subqueries() = default;

void Subqueries::SkipSubqueries() {
  while (IsLoading() && !states_[loading_]->definition.is_table) {
    loading_++;
  }
}

void Subqueries::Load(Bytes& messages, bool end_of_input) {
  while (IsLoading() && (end_of_input || !messages.empty())) {
    State& table = *states_[loading_];
    const Visit keep = [&](const Chunk& chunk) { table.rows.Add(chunk); };
    const auto attempt = [&](auto action) {
      try {
        if (!table.failure) {
          action();
        }
      } catch (const Error& error) {
        if (error.state() == kSerializationFailure) {
          throw;
        }
        table.failure = error;
      }
    };
    if (!table.tail) {
      attempt([&] { table.tail.emplace(table.definition.tail, table.evaluator, budget_); });
      table.stream.fields = main_stream_.fields;
    }
    const uint64_t demand = table.failure ? 0 : table.tail->Demand();
    table.evaluator.Reset();
    const Chunk chunk = ReadRows(messages, table.definition.inputs, &table.stream, demand == 0 ? kUnlimited : demand,
                                 table.evaluator.scratch());
    if (chunk.count == 0) {
      attempt([&] { table.Finish(keep); });
      loading_++;
      SkipSubqueries();
    } else if (demand > 0) {
      attempt([&] { table.Feed(chunk, keep); });
    }
  }
}

RowSpool& Subqueries::RowsOf(uint32_t table) const {
  Require(table < loading_, sqlstate::kProtocolViolation, "the plan reads a table before its rows have come");
  if (const auto& failure = states_[table]->failure) {
    Fail(failure->state(), failure->what());
  }
  return states_[table]->rows;
}

void Subqueries::Run(const Expr& call, const Vector* operands, Row row, const Visit& visit) {
  State& state = *states_[call.index];
  const Nested& subquery = state.definition;
  const size_t variables = subquery.variables.size();
  for (size_t i = 0; i < variables; i++) {
    state.arguments[state.arguments.size() - variables + i].value = operands[i][row];
  }
  state.evaluator.Reset();
  Tail& tail = state.tail.emplace(subquery.tail, state.evaluator, budget_);
  if (subquery.table == kNoTable) {
    const Datum& array = operands[variables][row];
    for (Bytes records = array.null ? Bytes() : RecordsOf(array.bytes()); !records.empty() && tail.Demand() > 0;) {
      state.Feed(ReadRecords(records, subquery.inputs, tail.Demand(), state.evaluator.scratch()), visit);
    }
  } else if (!subquery.keys.empty()) {
    FeedMatches(state, visit);
  } else {
    RowsOf(subquery.table).ForEach([&](const Chunk& chunk) {
      for (Chunk part = chunk; part.rows < chunk.end() && tail.Demand() > 0; part.rows += part.count) {
        part.count = std::min<uint64_t>(chunk.end() - part.rows, tail.Demand());
        state.Feed(part, visit);
      }
      return tail.Demand() > 0;
    });
  }
  state.Finish(visit);
}

// Going backwards leaves each key's rows in the table's order.
void Subqueries::BuildIndex(State& subquery) const {
  const std::vector<Chunk>& chunks = RowsOf(subquery.definition.table).in_memory();
  for (auto chunk = chunks.rbegin(); chunk != chunks.rend(); ++chunk) {
    const Vector* values = subquery.evaluator.EvaluateAll(subquery.definition.keys, *chunk);
    for (auto row = static_cast<Row>(chunk->count); row-- > 0;) {
      if (MakeKey(subquery.definition.keys, values, row, subquery.key)) {
        const KeyTable::Found found = subquery.keys.Find(subquery.key);
        size_t& head = found.added ? subquery.heads.emplace_back(kEnd) : subquery.heads[found.number];
        subquery.entries.push_back({chunk->columns, row, head});
        head = subquery.entries.size() - 1;
      }
    }
    subquery.charge.Set(subquery.entries.capacity() * (sizeof(State::Entry) + sizeof(size_t)));
    subquery.evaluator.Reset();
  }
  subquery.indexed = true;
}

void Subqueries::FeedMatches(State& subquery, const Visit& visit) {
  if (!subquery.indexed) {
    BuildIndex(subquery);
  }
  const std::vector<Expr>& sought = subquery.definition.sought;
  if (subquery.entries.empty() ||
      !MakeKey(sought, subquery.evaluator.EvaluateAll(sought, Chunk::OneRow()), 0, subquery.key)) {
    return;
  }
  const size_t width = states_[subquery.definition.table]->definition.outputs.size();
  const std::optional<size_t> number = subquery.keys.LookUp(subquery.key);
  std::vector<const State::Entry*> batch;
  for (size_t at = number ? subquery.heads[*number] : kEnd; at != kEnd && subquery.tail->Demand() > 0; batch.clear()) {
    for (const auto most = std::min<uint64_t>(subquery.tail->Demand(), kChunkRows);
         at != kEnd && batch.size() < most;) {
      at = batch.emplace_back(&subquery.entries[at])->next;
    }
    const auto cell = [&](size_t row, size_t column) { return batch[row]->columns[column][batch[row]->row]; };
    subquery.Feed(BuildChunk(width, batch.size(), subquery.evaluator.scratch(), cell), visit);
  }
}

Datum Subqueries::ValueOf(const Expr& call, const Vector* operands, Row row, Arena& arena) {
  std::optional<Datum> value;
  Run(call, operands, row, [&](const Chunk& chunk) {
    Require(!value && chunk.count == 1, kCardinalityViolation,
            "more than one row returned by a subquery used as an expression");
    value = Retain(chunk.columns[0][chunk.rows[0]], arena);
  });
  return value.value_or(Datum::Null());
}

void Subqueries::Evaluate(const Expr& call, const Vector* operands, const Chunk& chunk, Arena& arena, Datum* out) {
  State& state = *states_[call.index];
  // Looking keys up costs no more than remembering would, unless the rows are then aggregated.
  const auto& tail = state.definition.tail;
  const bool remembers =
      state.definition.table != kNoTable &&
      (state.definition.keys.empty() ||
       std::any_of(tail.begin(), tail.end(), [](const Operator& op) { return std::holds_alternative<Group>(op); }));
  Buffer key;
  for (const Row row : chunk) {
    // Not AppendKey: equal values such as 1.0 and 1.00 can give different results.
    key.clear();
    for (size_t i = 0; remembers && i < call.operands.size(); i++) {
      AppendField(call.operands[i].type, operands[i][row], key);
    }
    if (const auto known = state.calls.LookUp(key)) {
      out[row] = state.values[*known];
    } else if (remembers && state.values.size() < kMostRemembered) {
      out[row] = state.values.emplace_back(ValueOf(call, operands, row, state.lasting));
      state.calls.Find(key);
    } else {
      out[row] = ValueOf(call, operands, row, arena);
    }
  }
}

}  // namespace fedb
