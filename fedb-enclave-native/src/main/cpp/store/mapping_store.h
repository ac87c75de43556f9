#pragma once

#include <map>

#include "store/index.h"

namespace fedb {

// The permanent partitions, which live as long as the store does. Thread-safe.
class MappingStore {
 public:
  struct Column {
    Column(uint16_t id, Type type, uint64_t first_slot, Pager& pager)
        : values(id, type, first_slot, pager), index(values) {}

    Partition values;
    Index index;
  };

  // No Put gets a slot below the floor.
  explicit MappingStore(uint64_t slot_floor, size_t memory = MemoryPool::kUnlimited,
                        std::shared_ptr<platform::Host> host = nullptr)
      : slot_floor_(slot_floor), pager_(memory, std::move(host)) {
    Require(slot_floor < kSlotEnd, sqlstate::kLimitExceeded, "the slot floor is out of range");
  }

  Pager& memory() { return pager_; }

  // The first use of a partition fixes its type.
  Column& Open(int64_t partition, Type type) {
    Require(partition >= 1 && partition <= kMaxPartition && type != Type::kOpaque, sqlstate::kProtocolViolation,
            "invalid partition");
    const auto id = static_cast<uint16_t>(partition);
    const platform::Exclusive guard(lock_);
    Column& column = columns_.try_emplace(id, id, type, slot_floor_, pager_).first->second;
    Require(column.values.type() == type, sqlstate::kDataCorrupted, "a partition holds values of another type");
    return column;
  }

  // Gives null if the partition has never been opened.
  Column* Find(uint16_t id) {
    const platform::Shared guard(lock_);
    const auto found = columns_.find(id);
    return found == columns_.end() ? nullptr : &found->second;
  }

  // In the order of their ids.
  std::vector<Column*> Columns() {
    const platform::Shared guard(lock_);
    std::vector<Column*> all;
    for (auto& [id, column] : columns_) {
      all.push_back(&column);
    }
    return all;
  }

 private:
  const uint64_t slot_floor_;
  Pager pager_;
  platform::Lock lock_;
  std::map<uint16_t, Column> columns_;
};

}  // namespace fedb
