#include "enclave/boundary.h"

#include "enclave/request.h"
#include "programs.h"
#include "testing.h"

namespace fedb {
namespace {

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
  const Buffer head = Byte(kVersionOfPrograms) + ListOf(parameters) + Word(0) + Word(1) + Word(0) + Word(0) + Word(1) +
                      Byte(1) + Word(1);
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
  EXPECT_GT(accepted, 500);
}

TEST(DamagedInputTest, DeepNestingIsRefused) {
  Buffer program = Byte(kVersionOfPrograms) + Word(0) + Word(0) + Word(1) + Word(0) + Word(0) + Word(1) + Byte(0);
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
