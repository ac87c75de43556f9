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

struct Sort {
  struct Key {
    Expr value;
    KeyOrder order;
  };
  std::vector<Key> keys;
};

struct Aggregate {
  enum class Function : uint8_t {
    kCount,
    kSum,
    kAvg,
    kMin,
    kMax,
    kBitAnd,
    kBitOr,
    kBitXor,
    kFirst,
    kConcat,
    kArray,
    kArrayOrEmpty,
    kVarPop,
    kVarSamp,
    kStddevPop,
    kStddevSamp,
    kMode,
    kPercentileDisc,
    kPercentileCont
  };

  // Whether the result is picked from all the values in order.
  bool IsOrderedSet() const { return function >= Function::kMode; }

  Function function = Function::kCount;
  Type type = Type::kBigint;
  bool distinct = false;
  std::optional<Expr> argument;
  std::optional<Expr> filter;
  int32_t option = 0;
  Sort sorted_by;
  std::optional<Expr> fraction;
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

struct Limit {
  enum class Role : uint8_t { kPlain, kShortlist, kQuota };

  Expr offset;
  Expr count;
  Role role = Role::kPlain;
};

struct Join {
  std::vector<Expr> subqueries;
  std::vector<uint32_t> targets;
  bool outer = false;
};

struct Recurse {
  Expr step;
  bool distinct = false;
  std::vector<Type> types;
};

struct Expand {
  std::vector<std::vector<Expr>> rows;  // There is at least one.
};

struct Repeat {
  Expr times;
};

struct Frame {
  enum class Unit : uint8_t { kRows, kGroups, kRange };
  enum class Exclusion : uint8_t { kNoOthers, kCurrentRow, kGroup, kTies };

  Unit unit = Unit::kRows;
  Expr position;
  Expr start;
  Expr end;
  Exclusion exclusion = Exclusion::kNoOthers;
  Expr valid;
};

struct Window {
  enum class Kind : uint8_t { kFrame, kNthRow, kLastRow, kUnit, kTile };

  std::vector<Expr> partition;
  Sort order;
  Frame frame;
  Kind kind = Kind::kFrame;
  Expr number;
  Aggregate aggregate;
  uint32_t target = 0;
};

struct Recheck {
  Expr condition;
};

using Operator = std::variant<Filter, Project, Group, Sort, Limit, Join, Window, Recheck, Recurse, Expand, Repeat>;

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
  enum class Need : uint8_t { kAlways, kIfCheap, kIfItPays };

  // What earlier runs have shown. A program belongs to one session.
  struct Experience {
    double values_per_row = 1;  // For a leading probe.
    uint64_t credit = 0;  // The bytes of rows that came when it was last left out, less a part of its costs since.
    bool left_out = false;
  };

  MappingStore::Column* column;
  Expr predicate;
  bool indexed;
  bool leading = false;
  Need need = Need::kAlways;
  std::vector<uint32_t> dimensions{};  // Earlier slots: probes of the tables that this one's rows look up.
  mutable Experience experience{};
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
