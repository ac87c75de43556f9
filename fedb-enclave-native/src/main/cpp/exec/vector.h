#pragma once

#include "base/arena.h"
#include "value/datum.h"

namespace fedb {

constexpr size_t kChunkRows = 1024;

// Small enough for some dozens of statements to run at once.
inline size_t ChunkBytes(size_t enclave_memory) { return std::clamp<size_t>(enclave_memory / 512, 32 << 10, 32 << 20); }

// A FID can stand for 256 MB, so chunks are shorter where values are long.
inline size_t ChunkRowsFor(size_t row_bytes, size_t enclave_memory = SIZE_MAX) {
  return std::clamp<size_t>(ChunkBytes(enclave_memory) / (row_bytes + 1), 1, kChunkRows);
}

using Row = uint16_t;

// A value for each row of a chunk. Only those of the selected rows are defined.
struct Vector {
  const Datum* values;
  size_t mask;  // Zero where one value stands for every row, which spares the loops a branch.

  static Vector Flat(const Datum* values) { return {values, SIZE_MAX}; }
  static Vector Constant(const Datum* value) { return {value, 0}; }

  const Datum& operator[](size_t row) const { return values[row & mask]; }
};

inline constexpr auto kAllRows = [] {
  std::array<Row, kChunkRows> rows{};
  for (size_t i = 0; i < kChunkRows; i++) {
    rows[i] = static_cast<Row>(i);
  }
  return rows;
}();

// Up to kChunkRows rows, by column. Iterating gives the selected rows in ascending order.
struct Chunk {
  const Vector* columns = nullptr;
  size_t width = 0;
  const Row* rows = nullptr;
  size_t count = 0;

  static Chunk Dense(const Vector* columns, size_t width, size_t count) {
    return {columns, width, kAllRows.data(), count};
  }

  // What expressions without columns are evaluated on.
  static Chunk OneRow() { return Dense(nullptr, 0, 1); }

  const Row* begin() const { return rows; }
  const Row* end() const { return rows + count; }

  // How many values a vector for these rows needs.
  size_t extent() const { return count == 0 ? 0 : rows[count - 1] + 1; }

  // Selects the rows that pass, listing them in `kept`, which may be the current list.
  template <typename Test>
  void Narrow(Row* kept, Test test) {
    size_t passed = 0;
    for (const Row row : *this) {
      kept[passed] = row;
      passed += test(row) ? 1 : 0;
    }
    rows = kept;
    count = passed;
  }
};

// Makes a chunk whose value for a row and a column is cell(row, column).
template <typename Cell>
Chunk BuildChunk(size_t width, size_t count, Arena& arena, Cell cell) {
  auto* columns = arena.Allocate<Vector>(width);
  for (size_t column = 0; column < width; column++) {
    auto* values = arena.Allocate<Datum>(count);
    for (size_t row = 0; row < count; row++) {
      values[row] = cell(row, column);
    }
    columns[column] = Vector::Flat(values);
  }
  return Chunk::Dense(columns, width, count);
}

// A call whose operands have all been evaluated. Its Map owns the loop and the NULLs; operations supply scalar logic.
struct StrictCall {
  const Chunk& chunk;
  const Vector* operands;
  Datum* out;
  Arena& arena;  // For the bytes of results.

  template <typename Function>
  void Map(Function function) const {
    const Vector a = operands[0];
    for (const Row row : chunk) {
      out[row] = a[row].null ? Datum::Null() : function(a[row]);
    }
  }

  template <typename Function>
  void MapPairs(Function function) const {
    const Vector a = operands[0];
    const Vector b = operands[1];
    for (const Row row : chunk) {
      out[row] = a[row].null || b[row].null ? Datum::Null() : function(a[row], b[row]);
    }
  }
};

}  // namespace fedb
