#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "exec/op.h"
#include "store/mapping_store.h"
#include "value/order.h"

// The records of io.fedb.protocol.program, which say what each means. Enumerators are in the same order.
namespace fedb {

struct Expr {
  enum class Kind : uint8_t { kColumn, kArgument, kNull, kCall, kSubquery };

  Kind kind = Kind::kNull;
  Type type = Type::kBoolean;
  Op op = Op::kAnd;
  bool constant = true;  // It reads no column.
  bool array = false;    // An array argument, which only IN takes.
  int32_t option = 0;
  uint32_t index = 0;
  std::vector<Expr> operands;
};

struct Aggregate {
  enum class Function : uint8_t { kCount, kSum, kAvg, kMin, kMax, kFirst, kConcat };

  Function function = Function::kCount;
  Type type = Type::kBigint;
  bool distinct = false;
  std::optional<Expr> argument;
  std::optional<Expr> filter;
  int32_t order = 0;
};

struct Filter {
  Expr condition;
};

struct Project {
  std::vector<Expr> columns;
};

struct Group {
  std::vector<Expr> keys;
  std::vector<Aggregate> aggregates;
  std::vector<std::vector<bool>> sets;  // Which keys each has. There is at least one.
};

struct Sort {
  struct Key {
    Expr value;
    KeyOrder order;
  };
  std::vector<Key> keys;
};

struct Limit {
  Expr offset;
  Expr count;
};

struct Join {
  std::vector<Expr> subqueries;
  std::vector<uint32_t> targets;
  bool outer = false;
};

struct Window {
  enum class Kind : uint8_t { kFrame, kLastRow, kPeerGroup };

  std::vector<Expr> partition;
  Sort order;
  bool by_peers = false;
  Expr start;
  Expr end;
  Kind kind = Kind::kFrame;
  Aggregate aggregate;
  uint32_t target = 0;
};

struct Recheck {
  Expr condition;
};

using Operator = std::variant<Filter, Project, Group, Sort, Limit, Join, Window, Recheck>;

struct PutSlot {
  Partition* partition;
  Expr value;
};

struct TagSlot {
  int32_t key;
  std::vector<Expr> values;
};

struct PlainSlot {
  uint32_t column;
  Type type;
  uint32_t type_oid;
};

struct CheckSlot {
  Expr condition;
  Buffer message;
};

struct ProbeSlot {
  MappingStore::Column* column;
  Expr predicate;
  bool indexed;
  bool leading = false;
};

using Slot = std::variant<PutSlot, TagSlot, PlainSlot, CheckSlot, ProbeSlot>;

struct Input {
  Type type;
  const Partition* partition;  // Null for a plain column.
  bool joined;                 // PostgreSQL does not send it.
};

// In place of a table's index.
constexpr uint32_t kNoTable = UINT32_MAX;

struct Stage {
  std::vector<Slot> slots;
  std::vector<uint32_t> slot_tables;  // The table whose rows each slot reads.
  std::vector<Input> inputs;
  std::vector<Operator> tail;
  std::vector<Type> outputs;
};

// A table or a subquery.
struct Nested {
  bool is_table = false;
  uint32_t table = kNoTable;
  std::vector<Input> inputs;
  std::vector<Type> variables;  // They are read as arguments, after the request's own.
  std::vector<Expr> keys;
  std::vector<Expr> sought;
  std::vector<Operator> tail;
  std::vector<Type> outputs;
  int depth = 0;  // The levels of expression that running it takes.
};

struct Program {
  struct Parameter {
    Type type;
    bool array;
  };

  std::vector<Parameter> parameters;
  std::vector<Nested> nested;
  std::vector<Stage> stages;
};

// Checks every index and type, so that running the program needs no further checks. It points into the store.
Program DecodeProgram(Bytes encoded, MappingStore& store);

}  // namespace fedb
