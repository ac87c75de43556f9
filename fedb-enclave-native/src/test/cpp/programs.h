#pragma once

#include "exec/program.h"

// Writers of the encodings in docs/formats.md.
namespace fedb {

constexpr uint8_t kVersionOfPrograms = 2;

template <typename T>
Buffer Byte(T code) {
  return {static_cast<char>(code)};
}

inline Buffer Word(size_t value) {
  Buffer word;
  Append(word, static_cast<uint32_t>(value));
  return word;
}

inline Buffer Long(uint64_t value) { return Word(value >> 32) + Word(value); }

inline Buffer Sized(const Buffer& bytes) { return Word(bytes.size()) + bytes; }

inline Buffer ListOf(const std::vector<Buffer>& items) {
  Buffer list = Word(items.size());
  for (const Buffer& item : items) {
    list += item;
  }
  return list;
}

inline Buffer ColumnOf(Type type, size_t index) { return Byte(type) + Byte(0) + Word(index); }
inline Buffer ArgumentOf(Type type, size_t index) { return Byte(type) + Byte(1) + Word(index); }
inline Buffer NullOf(Type type) { return Byte(type) + Byte(2); }

inline Buffer CallOf(Op op, Type type, const std::vector<Buffer>& operands, size_t option = 0) {
  return Byte(type) + Byte(3) + Byte(op) + Word(option) + ListOf(operands);
}

inline Buffer DataRowOf(const std::vector<Buffer>& fields) {
  const Buffer body = ListOf(fields).substr(2);
  return "D" + Word(body.size() + 4) + body;
}

// A program, with a request and rows for it.
struct Example {
  Buffer program;
  Buffer arguments;
  Buffer rows;

  // One of two stages, with every kind of slot.
  static Example Flat() {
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
    Example example;
    example.program = Byte(kVersionOfPrograms) + ListOf({Byte(Type::kText) + Byte(0), Byte(Type::kText) + Byte(1)}) +
                      ListOf({}) + ListOf({first, second});
    example.arguments = ListOf({Sized("é"), Sized(Word(1) + Word(0) + Word(25) + Word(1) + Word(1) + Sized("x"))});
    example.rows = DataRowOf({Sized(Word(1 << 16) + Word(0)), Sized(Word(1 << 16) + Word(2) + Buffer("\0\7", 2))});
    example.rows += example.rows;
    return example;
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
    const Buffer of_table = DataRowOf({seven, none, none, Sized(Word(0))});
    const Buffer of_stage = DataRowOf({none, seven, Sized(array), Sized(none)});
    Example example;
    example.program = Byte(kVersionOfPrograms) + ListOf({Byte(Type::kBigint) + Byte(0)}) +
                      ListOf({table, keyed, on_array}) + ListOf({stage});
    example.arguments = ListOf({Sized(Word(0) + Word(1))});
    example.rows = of_table + of_table + of_stage + of_stage;
    return example;
  }
};

}  // namespace fedb
