#include "exec/rows.h"

#include "value/codec.h"

namespace fedb {
namespace {

constexpr char kDataRow = 'D';

bool IsSent(const Input& input) { return !input.joined; }

bool IsBigint(const Input& input) {
  return IsSent(input) && (input.partition != nullptr || input.type == Type::kBigint);
}

size_t FieldsOf(const std::vector<Input>& inputs) { return std::count_if(inputs.begin(), inputs.end(), IsSent); }

size_t BigintsOf(const std::vector<Input>& inputs) { return std::count_if(inputs.begin(), inputs.end(), IsBigint); }

size_t RowsThatFit(const std::vector<Input>& inputs) {
  size_t row_bytes = 0;
  size_t memory = SIZE_MAX;
  for (const Input& input : inputs) {
    if (input.partition != nullptr) {
      row_bytes += input.partition->largest();
      memory = input.partition->memory().limit();
    }
  }
  return ChunkRowsFor(row_bytes, memory);
}

[[gnu::always_inline]] inline Bytes TakeMessage(Reader& in) {
  in.Expect(in.Read<char>() == kDataRow);
  return in.Take(size_t{in.Read<uint32_t>()} - 4);
}

// The number that ends a row.
uint32_t StreamOf(const Reader& row) {
  row.Expect(row.rest().size() >= sizeof(uint32_t));
  return Load<uint32_t>(&row.rest()[row.rest().size() - sizeof(uint32_t)]);
}

void Resolve(const Partition& partition, Datum* fids, size_t count, Arena& arena) {
  const Type type = partition.type();
  Partition::View(partition).Get(
      count, [=](size_t i) { return fids[i].null ? std::nullopt : std::optional<uint64_t>(fids[i].integer); },
      [&](size_t i, Bytes stored) { fids[i] = Retain(FromStored(type, stored), arena); });
}

[[gnu::always_inline]] inline Datum ReadCell(Reader& row, const Input& input, Arena& arena) {
  const auto field = row.Nullable();
  if (!field) {
    return Datum::Null();
  }
  if (IsBigint(input) && field->size() == sizeof(int64_t)) {
    return Datum::Integer(Load<int64_t>(field->data()));
  }
  Require(input.partition == nullptr, sqlstate::kDataCorrupted, "a field identifier is malformed");
  return DecodeValue(input.type, *field, arena);
}

// `take_row` reads a row from the Reader, calling its second argument to have the cells of some inputs read. It gives
// false to stop.
template <typename TakeRow>
Chunk ReadChunk(Bytes& bytes, const std::vector<Input>& inputs, uint64_t max_rows, Arena& arena, TakeRow take_row) {
  const size_t width = inputs.size();
  const size_t shortest_row = 7 + 4 * FieldsOf(inputs);
  const auto capacity = std::min<uint64_t>({max_rows, RowsThatFit(inputs), 1 + bytes.size() / shortest_row});
  auto* cells = arena.Allocate<Datum>(capacity * width);
  Reader in(bytes);
  size_t count = 0;
  const auto read_cells = [&](Reader& row, size_t prefix_bytes, auto is_next) {
    for (size_t column = 0; column < width; column++) {
      if (is_next(inputs[column])) {
        row.Take(prefix_bytes);
        cells[column * capacity + count] = ReadCell(row, inputs[column], arena);
      }
    }
  };
  while (count < capacity && !in.done() && take_row(in, read_cells)) {
    count++;
  }
  bytes = in.rest();
  auto* columns = arena.Allocate<Vector>(width);
  for (size_t column = 0; column < width; column++) {
    if (inputs[column].joined) {
      std::fill_n(cells + column * capacity, count, Datum::Null());
    } else if (inputs[column].partition != nullptr) {
      Resolve(*inputs[column].partition, cells + column * capacity, count, arena);
    }
    columns[column] = Vector::Flat(cells + column * capacity);
  }
  return Chunk::Dense(columns, width, count);
}

}  // namespace

void LayOut(const std::vector<std::pair<Stream*, const std::vector<Input>*>>& streams) {
  size_t fields = 0;
  for (const auto& [stream, inputs] : streams) {
    fields = std::max(fields, BigintsOf(*inputs));
  }
  for (const auto& [stream, inputs] : streams) {
    stream->gap = fields - BigintsOf(*inputs);
    fields += FieldsOf(*inputs) - BigintsOf(*inputs);
  }
  for (const auto& [stream, inputs] : streams) {
    stream->fields = fields + 1;
  }
}

Chunk ReadRows(Bytes& messages, const std::vector<Input>& inputs, const Stream* stream, uint64_t max_rows,
               Arena& arena) {
  const size_t fields = stream == nullptr ? FieldsOf(inputs) : stream->fields;
  return ReadChunk(messages, inputs, max_rows, arena, [&](Reader& in, auto read_cells) {
    Reader after = in;
    Reader row(TakeMessage(after));
    if (stream != nullptr && StreamOf(row) != stream->number) {
      return false;
    }
    in = after;
    row.Expect(row.Read<uint16_t>() == fields);
    if (stream == nullptr) {
      read_cells(row, 0, [](const Input& input) { return IsSent(input); });
      row.Expect(row.done());
      return true;
    }
    read_cells(row, 0, [](const Input& input) { return IsBigint(input); });
    for (size_t i = 0; i < stream->gap; i++) {
      row.Nullable();
    }
    read_cells(row, 0, [](const Input& input) { return IsSent(input) && !IsBigint(input); });
    return true;
  });
}

Bytes RecordsOf(Bytes array) {
  Reader in(array);
  const auto dimensions = in.Read<uint32_t>();
  in.Expect(dimensions <= 1);
  in.Take(8 + 8 * size_t{dimensions});  // Whether it has NULLs, its elements' OID, its length and its lower bound.
  return in.rest();
}

Chunk ReadRecords(Bytes& records, const std::vector<Input>& inputs, uint64_t max_rows, Arena& arena) {
  const size_t fields = FieldsOf(inputs);
  return ReadChunk(records, inputs, max_rows, arena, [&](Reader& in, auto read_cells) {
    Reader record(in.Sized());
    record.Expect(record.Read<uint32_t>() == fields);
    // Each field follows its type's OID.
    read_cells(record, sizeof(uint32_t), [](const Input& input) { return IsSent(input); });
    record.Expect(record.done());
    return true;
  });
}

void RowQueue::Push(const Chunk& chunk, const std::vector<Type>& types) {
  constexpr size_t kMaxRowBytes = size_t{1} << 30;
  if (2 * head_ >= messages_.size()) {
    messages_.erase(0, head_);
    head_ = 0;
  }
  for (const Row row : chunk) {
    const size_t start = messages_.size();
    messages_ += kDataRow;
    Append<int32_t>(messages_, 0);
    Append(messages_, static_cast<uint16_t>(types.size()));
    for (size_t column = 0; column < types.size(); column++) {
      AppendField(types[column], chunk.columns[column][row], messages_);
      Require(messages_.size() - start < kMaxRowBytes, sqlstate::kLimitExceeded, "a result row cannot reach 1 GB");
    }
    Store(&messages_[start + 1], static_cast<uint32_t>(messages_.size() - start - 1));
    charge_.Set(messages_.size());
  }
  count_ += chunk.count;
}

RowQueue::Batch RowQueue::Pop(size_t max_rows) {
  const size_t start = head_;
  size_t count = 0;
  for (; count < std::min(count_, max_rows) && head_ - start < batch_bytes_; count++) {
    head_ += 1 + Load<uint32_t>(&messages_[head_ + 1]);
  }
  count_ -= count;
  return {Bytes(messages_).substr(start, head_ - start), count};
}

}  // namespace fedb
