#include <sys/time.h>

#include <csignal>

#include "driver.h"
#include "enclave/request.h"
#include "exec/typing.h"
#include "fuzzing.h"
#include "value/codec.h"

// Programs, requests and DataRows, through to execution.
namespace fedb::plan_fuzzer {
namespace {

enum Mode : uint8_t { kProgram, kOneCall, kBoundary, kModes };

constexpr size_t kMemory = 2 << 20;
constexpr int kTypes = static_cast<int>(Type::kInterval) + 1;

// A valid program may run for ever, but not once it has been interrupted.
class Deadline {
 public:
  static inline std::atomic<bool> passed;

  Deadline() {
    passed = false;
    std::signal(SIGVTALRM, [](int /*signal*/) { passed = true; });
    const itimerval timer{{}, {0, 50'000}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
  }

  ~Deadline() {
    const itimerval off{};
    setitimer(ITIMER_VIRTUAL, &off, nullptr);
  }
};

// Gives every partition that the program names some values, and enough for an index if `many`.
void Populate(MappingStore& store, bool many) {
  Budget budget{SIZE_MAX};
  Arena arena(budget);
  for (auto* column : store.Columns()) {
    const Type type = column->values.type();
    std::vector<Buffer> stored;
    for (const Buffer& sample : SamplesOf(type)) {
      Buffer scratch;
      stored.emplace_back(ToStored(type, DecodeValue(type, sample, arena), scratch));
    }
    size_t i = 0;
    Partition::Editor(column->values).Put(many ? 1500 : 8, [&] { return Bytes(stored[i++ % stored.size()]); });
  }
}

// The options are whether the store is large (1), the most rows to take at once (1), and repeats of the rows (1).
void Execute(const Example& example, Bytes options) {
  static Log log(ZeroKeys());
  static Channel channel({}, {});
  MappingStore store(0, kMemory, std::make_shared<MemoryHost>());
  const auto program = std::make_shared<Program>(DecodeProgram(example.program, store));
  Populate(store, options[0] == 'L');
  SlotTools tools(log);
  tools.tags.try_emplace(0, platform::Key());
  const Deadline deadline;
  Request request(program, 1, example.arguments, Budget(store.memory(), &Deadline::passed));
  const size_t max_rows = options[1] == 0 ? SIZE_MAX : static_cast<uint8_t>(options[1]);
  const int batches = 1 + static_cast<uint8_t>(options[2]) % 16;
  Buffer out;
  request.StartStage(tools, out);
  for (int calls = 0, batch = 0; calls < 64; calls++, batch++) {
    out.clear();
    if (request.Advance(batch < batches ? example.rows : "", batch + 1 >= batches, max_rows, channel, out)) {
      break;
    }
    constexpr char kStageDone = 2;
    if (out[0] >= kStageDone) {
      request.StartStage(tools, out);
      batch = -1;
    }
  }
  tools.journal.Flush(out);
}

Buffer ProgramOf(const std::vector<Buffer>& parameters, const std::vector<Buffer>& inputs, const Buffer& step) {
  return Byte(kVersionOfPrograms) + ListOf(parameters) + ListOf({}) +
         ListOf({ListOf({}) + ListOf(inputs) + ListOf({step})});
}

// A mutation seldom keeps a whole program well typed, so here the types follow from the operands. Each is a type (1),
// whether it is a column (1) and a value.
Example OneCall(Bytes head, Parts& parts) {
  Expr call;
  call.op = static_cast<Op>(static_cast<uint8_t>(head[0]) % (static_cast<int>(kLastOp) + 1));
  call.option = Load<int32_t>(&head[2]);
  std::vector<Buffer> parameters;
  std::vector<Buffer> inputs;
  std::vector<Buffer> operands;
  std::vector<Buffer> fields;
  while (!parts.done()) {
    const Buffer part = parts.Next(2);
    const Type type = call.operands.emplace_back().type = TypeOf(static_cast<uint8_t>(part[0]) % kTypes);
    Buffer value = part.size() == 2 ? SamplesOf(type)[0] : part.substr(2);
    value.resize(WidthOf(type) == 0 ? value.size() : WidthOf(type));
    operands.push_back(part[1] % 2 == 0 ? ArgumentOf(type, fields.size()) : ColumnOf(type, fields.size()));
    parameters.push_back(Byte(type) + Byte(0));
    inputs.push_back(Byte(type) + Word(0));
    fields.push_back(Sized(value));
  }
  for (int tried = 0; tried == 0 || (tried < kTypes && !IsWellTyped(call)); tried++) {
    call.type = TypeOf((static_cast<uint8_t>(head[1]) + tried) % kTypes);
  }
  return {ProgramOf(parameters, inputs, Byte(1) + ListOf({CallOf(call.op, call.type, operands, call.option)})),
          ListOf(fields), DataRowOf(fields) + DataRowOf(std::vector<Buffer>(fields.size(), Word(UINT32_MAX)))};
}

Buffer BoundaryCall(Command command, int a, const Buffer& input = "", char label = 0) {
  return Byte(command) + Byte(a) + Byte(0) + Byte(1) + Byte(label) + input;
}

// A call is a command, a, b and the flag (1 each), a label to seal the input under or 0 (1), and the input.
std::string CrossBoundary(Parts& parts) {
  const HostedEnclave enclave(0, kMemory, std::make_shared<MemoryHost>());
  Driver driver(enclave);
  // The deadline cannot reach a session, so the only program that gets through is one that always ends.
  static const Buffer program = Word(1) + Example::Flat().program;
  std::string state = "ok";
  while (!parts.done()) {
    const Buffer call = parts.Next(5);
    const auto command = static_cast<Command>(static_cast<uint8_t>(call[0]));
    const Bytes input = call[4] == 'P' ? Bytes(program) : Bytes(call).substr(5);
    const bool of_session =
        (command >= Command::kClose && command <= Command::kInterrupt) || command == Command::kVouch;
    if (command == Command::kStart) {
      continue;
    }
    try {
      Ask({command, of_session ? driver.handle() : enclave.handle(), call[1], call[2], call[3] != 0,
           call[4] == 0 ? Buffer(input) : driver.Seal(call[4], input)});
    } catch (const Refusal& refusal) {
      state = Judged(refusal.state);
    }
  }
  return state;
}

Buffer SeedOf(const Example& example, const Buffer& options = Buffer(3, '\0')) {
  return Parts::Join({Byte(kProgram) + options, example.program, example.arguments, example.rows});
}

// The aggregate in a group and in a sliding window, over a confidential column.
void AddAggregateSeeds(Aggregate::Function function, Type argument, std::vector<Buffer>& seeds) {
  Aggregate aggregate;
  aggregate.function = function;
  aggregate.argument.emplace().type = argument;
  aggregate.fraction.emplace();
  for (int code = 0; code < kTypes && !IsWellTyped(aggregate); code++) {
    aggregate.type = TypeOf(code);
  }
  if (!IsWellTyped(aggregate)) {
    return;
  }
  const Buffer value = ColumnOf(argument, 0);
  const Buffer order = ListOf({value + Byte(0) + Byte(0)});
  const Buffer encoded =
      Byte(function) + Byte(aggregate.type) + Byte(0) + Byte(1) + value + Byte(0) + Word(0) +
      (aggregate.IsOrderedSet() ? order + Byte(1) + ArgumentOf(Type::kDouble, 1) : Word(0) + Byte(0));
  const Buffer one = ArgumentOf(Type::kBigint, 0);
  const Buffer frame = Byte(0) + one + one + one + Byte(0) + NullOf(Type::kBoolean);
  std::vector<Buffer> steps{Byte(2) + ListOf({}) + ListOf({encoded})};
  if (!aggregate.IsOrderedSet()) {
    steps.push_back(Byte(6) + ListOf({}) + order + frame + Byte(0) + one + encoded + Word(1));
  }
  Example example;
  example.arguments = ListOf({Sized(Long(1)), Sized(Long(0x3FE0'0000'0000'0000))});
  for (const uint64_t slot : {0, 1, 2, 3}) {
    example.rows += DataRowOf({Sized(Long((uint64_t{1} << 48) + slot * kFidStride))});
  }
  for (const Buffer& step : steps) {
    example.program = ProgramOf({Byte(Type::kBigint) + Byte(0), Byte(Type::kDouble) + Byte(0)},
                                {Byte(argument) + Word(1), Byte(aggregate.type) + Word(UINT32_MAX)}, step);
    seeds.push_back(SeedOf(example));
  }
}

std::vector<Buffer> Seeds() {
  std::vector<Buffer> seeds{SeedOf(Example::Flat()), SeedOf(Example::Flat(), "L\1\2"), SeedOf(Example::Nested())};
  for (int function = 0; function <= static_cast<int>(Aggregate::Function::kPercentileCont); function++) {
    for (const Type type : {Type::kBigint, Type::kDouble, Type::kNumeric, Type::kText, Type::kInterval}) {
      AddAggregateSeeds(static_cast<Aggregate::Function>(function), type, seeds);
    }
  }
  const Buffer zone_rules = Word(3600) + Word(1) + Long(0) + Word(7200) + "\3\x19\7" + Word(3600) + Word(7200);
  for (int op = 0; op <= static_cast<int>(kLastOp); op++) {
    const Buffer head = Byte(kOneCall) + Byte(op) + Byte(0) + Word(0);
    const auto operand = [](Type type) { return Byte(type) + Byte(1); };
    seeds.push_back(Parts::Join({head, operand(Type::kNumeric), operand(Type::kNumeric)}));
    seeds.push_back(Parts::Join({head, operand(Type::kText), operand(Type::kText), operand(Type::kInteger)}));
    seeds.push_back(Parts::Join({head, operand(Type::kTimestamptz), operand(Type::kBytea) + zone_rules}));
  }
  const Example example = Example::Flat();
  seeds.push_back(
      Parts::Join({Byte(kBoundary), BoundaryCall(Command::kPrepare, 1, "", 'P'),
                   BoundaryCall(Command::kBegin, 1, Word(1) + example.arguments, 'Q'),
                   BoundaryCall(Command::kAdvance, 1, example.rows), BoundaryCall(Command::kNextStage, 1),
                   BoundaryCall(Command::kFlushLog, 0), BoundaryCall(Command::kReseal, 0),
                   BoundaryCall(Command::kSettle, 1), BoundaryCall(Command::kBeginCheckpoint, 0),
                   BoundaryCall(Command::kStepCheckpoint, 0), BoundaryCall(Command::kConfirmCheckpoint, 0),
                   BoundaryCall(Command::kListSlots, 1), BoundaryCall(Command::kFreeSlots, 1, Long(0) + Long(1)),
                   BoundaryCall(Command::kAccept, 0, Byte(2) + Buffer(32, 'p'))}));
  return seeds;
}

std::string Run(Bytes input) {
  Parts parts(input);
  const Buffer head = parts.Next(7);
  const Bytes options = Bytes(head).substr(1);
  switch (static_cast<uint8_t>(head[0]) % kModes) {
    case kBoundary:
      return CrossBoundary(parts);
    case kOneCall:
      return Judged(StateOf([&] { Execute(OneCall(options, parts), Buffer(3, '\0')); }));
    default:
      return Judged(StateOf([&] { Execute({parts.Next(), parts.Next(), parts.Next()}, options); }));
  }
}

}  // namespace
}  // namespace fedb::plan_fuzzer

const fedb::Fuzzer fedb::kPlanFuzzer{plan_fuzzer::Seeds, plan_fuzzer::Run};
