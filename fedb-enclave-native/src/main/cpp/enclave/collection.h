#pragma once

#include "store/mapping_store.h"

// The enclave's side of collection. Only the host can tell what PostgreSQL still refers to, so it decides what is
// freed. It learns nothing here, as it has seen every FID, and a value that it frees wrongly gives an error when read.
//
// Slots travel in groups of 64: the first slot (8), then a bit for each (8), from the lowest.
namespace fedb {

// Appends each partition's id (2), next slot (8) and count of values (8).
void ListPartitions(MappingStore& store, Buffer& out);

// Appends the groups of some of the live slots, in ascending order, starting at `from`. Appends none if there are none.
void ListSlots(MappingStore& store, int64_t partition, uint64_t from, Buffer& out);

void FreeSlots(MappingStore& store, int64_t partition, Bytes groups);

}  // namespace fedb
