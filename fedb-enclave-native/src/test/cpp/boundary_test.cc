#include "enclave/boundary.h"

#include <map>

#include "enclave/request.h"
#include "testing.h"

namespace fedb {
namespace {

// Writers of the encodings in docs/formats.md.
template <typename T>
Buffer Byte(T code) {
  return {static_cast<char>(code)};
}

Buffer Word(size_t value) {
  Buffer word;
  Append(word, static_cast<uint32_t>(value));
  return word;
}

Buffer Sized(const Buffer& bytes) { return Word(bytes.size()) + bytes; }

Buffer ListOf(const std::vector<Buffer>& items) {
  Buffer list = Word(items.size());
  for (const Buffer& item : items) {
    list += item;
  }
  return list;
}

Buffer ColumnOf(Type type, size_t index) { return Byte(type) + Byte(0) + Word(index); }
Buffer ArgumentOf(Type type, size_t index) { return Byte(type) + Byte(1) + Word(index); }
Buffer NullOf(Type type) { return Byte(type) + Byte(2); }

Buffer CallOf(Op op, Type type, const std::vector<Buffer>& operands, size_t option = 0) {
  return Byte(type) + Byte(3) + Byte(op) + Word(option) + ListOf(operands);
}

// A program that uses every kind of slot and operator, with a request and rows for it.
struct Example {
  Buffer program;
  Buffer arguments;
  Buffer rows;

  Example() {
    const Buffer name = ColumnOf(Type::kText, 0);
    const Buffer pay = ColumnOf(Type::kNumeric, 1);
    const Buffer pattern = ArgumentOf(Type::kText, 0);
    const Buffer like = CallOf(Op::kLike, Type::kBoolean, {name, pattern, pattern});
    const Buffer in = CallOf(Op::kIn, Type::kBoolean, {name, ArgumentOf(Type::kText, 1), pattern});
    const Buffer either = CallOf(Op::kOr, Type::kBoolean, {in, like});
    const Buffer length = CallOf(Op::kLength, Type::kInteger, {CallOf(Op::kUpper, Type::kText, {name}, 1)});
    const Buffer share = CallOf(Op::kDivide, Type::kNumeric, {pay, CallOf(Op::kCast, Type::kNumeric, {length})});
    const Buffer average = Byte(2) + Byte(Type::kNumeric) + Byte(1) + Byte(1) + share + Byte(0) + Word(0) +
                           ListOf({name + Byte(1) + Byte(0)}) + Byte(0);
    const Buffer first =
        ListOf({Byte(0) + Word(1) + pattern, Byte(4) + Word(1) + either + Byte(1) + Byte(1)}) +
        ListOf({Byte(Type::kText) + Word(1), Byte(Type::kNumeric) + Word(0)}) +
        ListOf({Byte(0) + either, Byte(2) + ListOf({name}) + ListOf({average}),
                Byte(3) + ListOf({pay + Byte(1) + Byte(0)}), Byte(4) + NullOf(Type::kBigint) + NullOf(Type::kBigint),
                Byte(1) + ListOf({name, pay})});
    const Buffer second = ListOf({Byte(0) + Word(2) + CallOf(Op::kFit, Type::kNumeric, {pay}, (9 << 16) + 6),
                                  Byte(1) + Word(1) + ListOf({name, pay}), Byte(2) + Word(0) + Word(25),
                                  Byte(3) + in + Sized("violated")}) +
                          ListOf({}) + ListOf({});
    program = Byte(1) + ListOf({Byte(Type::kText) + Byte(0), Byte(Type::kText) + Byte(1)}) + ListOf({}) +
              ListOf({first, second});
    arguments = ListOf({Sized("é"), Sized(Word(1) + Word(0) + Word(25) + Word(1) + Word(1) + Sized("x"))});
    const Buffer fields =
        Buffer("\0\2", 2) + Sized(Word(1 << 16) + Word(0)) + Sized(Word(1 << 16) + Word(2) + Buffer("\0\7", 2));
    rows = "D" + Word(fields.size() + 4) + fields;
    rows += rows;
  }

  // One with a table, a keyed join to it, a subquery on an array, a window, grouping sets and a recursion.
  static Example Nested() {
    const Type type = Type::kInteger;
    const Buffer none = Word(UINT32_MAX);
    const Buffer plain = Byte(type) + Word(0);
    const Buffer key = ColumnOf(type, 0);
    const Buffer variable = ArgumentOf(type, UINT32_MAX);
    const Buffer count = Byte(0) + Byte(Type::kBigint) + Byte(0) + Byte(0) + Byte(0) + Word(0) + ListOf({}) + Byte(0);
    const Buffer table = Byte(1) + ListOf({plain}) + ListOf({});
    const Buffer keyed =
        Byte(0) + ListOf({}) + Word(0) + ListOf({key}) + ListOf({Byte(type)}) + ListOf({variable}) + ListOf({});
    const Buffer on_array = Byte(0) + ListOf({plain}) + none + ListOf({}) + ListOf({}) + ListOf({}) + ListOf({});
    const Buffer scalar = Byte(type) + Byte(4) + Word(2) + ListOf({ColumnOf(Type::kOpaque, 1)});
    const Buffer join = Byte(5) + ListOf({Word(2)}) + ListOf({Word(1) + ListOf({key})}) + Byte(1);
    const Buffer unset = NullOf(Type::kBigint);
    const Buffer one = ArgumentOf(Type::kBigint, 0);
    const Buffer frame = Byte(1) + unset + unset + one + Byte(3) + NullOf(Type::kBoolean);
    const Buffer window =
        Byte(6) + ListOf({key}) + ListOf({scalar + Byte(0) + Byte(0)}) + frame + Byte(0) + unset + count + Word(3);
    const Buffer expand = Byte(10) + ListOf({ListOf({key}), ListOf({NullOf(type)})});
    const Buffer recurse = Byte(9) + Word(1) + ListOf({key}) + Byte(1);
    const Buffer sets = Byte(7) + ListOf({key}) + ListOf({count}) + ListOf({ListOf({Byte(1)}), ListOf({Byte(0)})});
    const Buffer stage = ListOf({}) +
                         ListOf({plain, Byte(Type::kOpaque) + Word(0), Byte(type) + none, Byte(Type::kBigint) + none}) +
                         ListOf({join, window, sets, expand, recurse, Byte(11) + one});
    const Buffer seven = Sized(Word(7));
    const Buffer array = Word(1) + Word(0) + Word(2249) + Word(1) + Word(1) + Sized(Word(1) + Word(23) + seven);
    const auto message = [](const Buffer& fields) {
      return "D" + Word(fields.size() + 6) + Buffer("\0\4", 2) + fields;
    };
    const Buffer of_table = message(seven + none + none + Sized(Word(0)));
    const Buffer of_stage = message(none + seven + Sized(array) + Sized(none));
    Example example;
    example.program =
        Byte(1) + ListOf({Byte(Type::kBigint) + Byte(0)}) + ListOf({table, keyed, on_array}) + ListOf({stage});
    example.arguments = ListOf({Sized(Word(0) + Word(1))});
    example.rows = of_table + of_table + of_stage + of_stage;
    return example;
  }

  void Run(SlotTools& tools, Channel& channel) const {
    MappingStore store(0);
    Request request(std::make_shared<Program>(DecodeProgram(program, store)), 1, arguments, Budget{1 << 20});
    Buffer out;
    request.StartStage(tools, out);
    if (!request.Advance(rows, true, SIZE_MAX, channel, out)) {
      request.StartStage(tools, out);
      request.Advance({}, true, SIZE_MAX, channel, out);
    }
    tools.journal.Flush(out);
  }
};

// The sanitizers are the main judge here: any SQLSTATE will do, but no other exception and no bad access.
TEST(DamagedInputTest, GivesAResultOrASqlState) {
  const platform::Key key;
  Log log(key);
  Channel channel(key, key);
  auto random = SeededRandom();
  const auto run = [&](const Example& example) {
    SlotTools tools(log, key);
    return StateOf([&] { example.Run(tools, channel); });
  };
  const std::array<Example, 2> intact{Example(), Example::Nested()};
  ASSERT_EQ(run(intact[0]), "ok");
  ASSERT_EQ(run(intact[1]), "ok");
  std::map<std::string, int> outcomes;
  for (int i = 0; i < 16000; i++) {
    Example example = intact[i / 8000];
    Buffer& part = i % 4 < 2 ? example.program : (i % 4 == 2 ? example.arguments : example.rows);
    part = Damaged(part, random);
    outcomes[run(example)]++;
  }
  for (const char* state : {"ok", "08P01", "22P03", "22021", "XX001"}) {
    EXPECT_GT(outcomes[state], 20) << state;
  }
}

// Whatever the type checker lets through must be safe on values of those types.
TEST(DamagedInputTest, EveryAcceptedCallRuns) {
  Budget budget{SIZE_MAX};
  Arena arena(budget);
  std::vector<Argument> arguments;
  std::vector<Buffer> parameters;
  std::vector<Buffer> operands;
  for (int code = 0; code <= static_cast<int>(Type::kInterval); code++) {
    const Type type = TypeOf(code);
    const size_t size = type == Type::kNumeric ? NumericHeader::kSize : WidthOf(type);
    arguments.push_back({DecodeValue(type, arena.Copy(Buffer(size, '\0')), arena), nullptr, 0});
    parameters.push_back(Byte(type) + Byte(0));
    operands.push_back(ArgumentOf(type, code));
  }
  auto random = SeededRandom();
  MappingStore store(0);
  const Buffer head =
      Byte(1) + ListOf(parameters) + Word(0) + Word(1) + Word(0) + Word(0) + Word(1) + Byte(1) + Word(1);
  int accepted = 0;
  for (int i = 0; i < 30'000; i++) {
    const std::array types{random() % operands.size(), random() % operands.size(), size_t{0}};
    std::vector<Buffer> chosen(random() % 4);
    std::generate(chosen.begin(), chosen.end(), [&] { return operands[types[random() % 2]]; });
    const auto op = static_cast<Op>(random() % (static_cast<int>(kLastOp) + 1));
    StateOf([&] {
      const auto type = static_cast<Type>(types[random() % 3]);
      const Program program = DecodeProgram(head + CallOf(op, type, chosen, random() % 7), store);
      const Expr& call = std::get<Project>(program.stages[0].tail[0]).columns[0];
      accepted++;
      Evaluator evaluator(arguments.data(), budget, arena);
      Buffer out;
      AppendField(call.type, evaluator.EvaluateConstant(call), out);
    });
  }
  EXPECT_GT(accepted, 1000);
}

TEST(DamagedInputTest, DeepNestingIsRefused) {
  Buffer program = Byte(1) + Word(0) + Word(0) + Word(1) + Word(0) + Word(0) + Word(1) + Byte(0);
  for (int i = 0; i < 100'000; i++) {
    program += CallOf(Op::kNot, Type::kBoolean, {""});
  }
  MappingStore store(0);
  EXPECT_EQ(StateOf([&] { DecodeProgram(program, store); }), "54001");
}

TEST(BoundaryTest, ALockedSessionOrAWrongHandleGivesNothing) {
  Buffer out;
  const auto cross = [&](int command, uint64_t target, const Buffer& input) {
    out.clear();
    const auto failure = Cross({static_cast<Command>(command), target, 1, 1, true, input}, out);
    return failure ? std::string(failure->state.data()) : "ok";
  };
  ASSERT_EQ(cross(static_cast<int>(Command::kStart), 0, Buffer(64, 'k')), "ok");
  const auto enclave = Load<uint64_t>(out.data());
  ASSERT_EQ(cross(static_cast<int>(Command::kAccept), enclave, Byte(2) + Buffer(32, 'p')), "ok");
  const auto session = Load<uint64_t>(out.data());
  for (int command = static_cast<int>(Command::kUnlock); command < 20; command++) {
    EXPECT_NE(cross(command, session, Buffer(size_t{10} * command, 'K')), "XX000");
    EXPECT_EQ(out, "");
    EXPECT_EQ(cross(command, session + 1, ""), "08006");
  }
  EXPECT_EQ(cross(static_cast<int>(Command::kStop), enclave, ""), "ok");
  EXPECT_EQ(cross(static_cast<int>(Command::kFlushLog), session, ""), "08006");
}

}  // namespace
}  // namespace fedb
