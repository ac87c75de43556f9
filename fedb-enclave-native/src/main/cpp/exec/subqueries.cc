#include "exec/subqueries.h"

#include <numeric>

#include "exec/key_table.h"

namespace fedb {
namespace {

constexpr std::string_view kCardinalityViolation = "21000";
constexpr size_t kMostRemembered = 1 << 16;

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

// Whether the tail gives no rows for none, and can raise no error that depends on the variables.
bool OnlyPicksRows(const std::vector<Operator>& tail, size_t first_variable) {
  const auto is_fixed = [&](const Expr& count) {
    return count.kind == Expr::Kind::kNull || (count.kind == Expr::Kind::kArgument && count.index < first_variable);
  };
  return std::all_of(tail.begin(), tail.end(), [&](const Operator& op) {
    const auto* limit = std::get_if<Limit>(&op);
    return limit != nullptr ? is_fixed(limit->offset) && is_fixed(limit->count)
                            : std::holds_alternative<Filter>(op) || std::holds_alternative<Project>(op);
  });
}

}  // namespace

struct Subqueries::State {
  // A table's row.
  struct Entry {
    uint32_t chunk;
    Row row;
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

  // Of a subquery with keys: its entries by key, and where those of each key start.
  bool indexed = false;
  bool only_picks = false;
  KeyTable keys;
  std::vector<size_t> starts;
  std::vector<Entry> entries;
  Charge charge;

  // Of a subquery on a table: the value for each list of variables seen.
  KeyTable calls;
  std::vector<Datum> values;
};

Subqueries::Subqueries(const Program& program, const Argument* arguments, Budget& budget) : budget_(budget) {
  std::vector<std::pair<Stream*, const std::vector<Input>*>> streams;
  for (const Nested& nested : program.nested) {
    std::vector<Argument> values(arguments, arguments + program.parameters.size());
    values.resize(values.size() + nested.variables.size());
    State& state = *states_.emplace_back(std::make_unique<State>(nested, std::move(values), budget));
    state.evaluator.subqueries = this;
    state.only_picks = OnlyPicksRows(nested.tail, program.parameters.size());
    if (nested.is_table) {
      state.stream.number = static_cast<uint32_t>(states_.size() - 1);
      streams.emplace_back(&state.stream, &nested.inputs);
    }
    // A table that is searched, or read anew for each outer row, would be too slow on a tape.
    if (nested.table != kNoTable && (!nested.keys.empty() || !nested.variables.empty())) {
      states_[nested.table]->rows.Pin();
    }
  }
  if (!streams.empty()) {
    streams.emplace_back(&main_stream_, &program.stages[0].inputs);
    LayOut(streams);
  }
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
  // The first call runs the tail in any case, for the errors that it raises on no rows.
  const bool looked_up = state.indexed && state.only_picks;
  const Matches matches = looked_up ? FindMatches(state) : Matches();
  if (looked_up && matches.first == matches.end) {
    return;
  }
  Tail& tail = state.tail.emplace(subquery.tail, state.evaluator, budget_);
  if (subquery.table == kNoTable) {
    const Datum& array = operands[variables][row];
    for (Bytes records = array.null ? Bytes() : RecordsOf(array.bytes()); !records.empty() && tail.Demand() > 0;) {
      state.Feed(ReadRecords(records, subquery.inputs, tail.Demand(), state.evaluator.scratch()), visit);
    }
  } else if (!subquery.keys.empty()) {
    FeedMatches(state, looked_up ? matches : FindMatches(state), visit);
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

// A counting sort, which leaves each key's rows side by side and in the table's order.
void Subqueries::BuildIndex(State& subquery) const {
  constexpr uint32_t kNoKey = UINT32_MAX;
  const RowSpool& rows = RowsOf(subquery.definition.table);
  const std::vector<Expr>& exprs = subquery.definition.keys;
  std::vector<size_t>& starts = subquery.starts;
  subquery.charge.Set(rows.count() * (sizeof(uint32_t) + sizeof(State::Entry) + sizeof(size_t)));
  std::vector<uint32_t> numbers;
  numbers.reserve(rows.count());
  for (const Chunk& chunk : rows.in_memory()) {
    const Vector* values = subquery.evaluator.EvaluateAll(exprs, chunk);
    Arena& scratch = subquery.evaluator.scratch();
    auto* keys = scratch.Allocate<KeyTable::Key>(chunk.count);
    for (const Row row : chunk) {
      keys[row] = subquery.keys.Announce(MakeKey(exprs, values, row, subquery.key) ? subquery.key : Bytes(), scratch);
    }
    for (const Row row : chunk) {
      numbers.push_back(keys[row].bytes.empty() ? kNoKey : static_cast<uint32_t>(subquery.keys.Find(keys[row]).number));
    }
    subquery.evaluator.Reset();
  }
  starts.assign(subquery.keys.size() + 1, 0);
  for (const uint32_t number : numbers) {
    if (number != kNoKey) {
      starts[number]++;
    }
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  subquery.entries.resize(starts.back());
  for (auto chunk = static_cast<uint32_t>(rows.in_memory().size()); chunk-- > 0;) {
    for (auto row = static_cast<Row>(rows.in_memory()[chunk].count); row-- > 0; numbers.pop_back()) {
      if (numbers.back() != kNoKey) {
        subquery.entries[--starts[numbers.back()]] = {chunk, row};
      }
    }
  }
  subquery.charge.Set(subquery.entries.size() * sizeof(State::Entry) + starts.size() * sizeof(size_t));
  subquery.indexed = true;
}

Subqueries::Matches Subqueries::FindMatches(State& subquery) const {
  if (!subquery.indexed) {
    BuildIndex(subquery);
  }
  const std::vector<Expr>& sought = subquery.definition.sought;
  if (subquery.entries.empty() ||
      !MakeKey(sought, subquery.evaluator.EvaluateAll(sought, Chunk::OneRow()), 0, subquery.key)) {
    return {};
  }
  const std::optional<size_t> number = subquery.keys.LookUp(subquery.key);
  return number ? Matches{subquery.starts[*number], subquery.starts[*number + 1]} : Matches();
}

void Subqueries::FeedMatches(State& subquery, Matches matches, const Visit& visit) {
  const State& table = *states_[subquery.definition.table];
  const std::vector<Chunk>& chunks = table.rows.in_memory();
  while (matches.first < matches.end && subquery.tail->Demand() > 0) {
    const State::Entry* batch = &subquery.entries[matches.first];
    const auto count = std::min<uint64_t>({matches.end - matches.first, subquery.tail->Demand(), kChunkRows});
    matches.first += count;
    const auto cell = [&](size_t row, size_t column) {
      return chunks[batch[row].chunk].columns[column][batch[row].row];
    };
    subquery.Feed(BuildChunk(table.definition.outputs.size(), count, subquery.evaluator.scratch(), cell), visit);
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
