// The native half of io.fedb.enclave.MappingStore. Its handles are a table of their own, which no enclave is in.

#include <utility>

#include "base/handles.h"
#include "jni/errors.h"
#include "store/mapping_store.h"

namespace fedb::jni {
namespace {

Handles<MappingStore>& Stores() { return Handles<MappingStore>::Global(); }

// A direct buffer, used from front to back.
struct Direct {
  char* next;
  size_t left;

  static Direct Of(JNIEnv* env, jobject buffer) {
    void* address = buffer == nullptr ? nullptr : env->GetDirectBufferAddress(buffer);
    Require(address != nullptr, sqlstate::kProtocolViolation, "the buffer is not direct");
    return {static_cast<char*>(address), static_cast<size_t>(env->GetDirectBufferCapacity(buffer))};
  }

  char* Take(size_t size) {
    Require(size <= left, sqlstate::kProtocolViolation, "the buffer is too small for the batch");
    left -= size;
    return std::exchange(next, next + size);
  }
};

// What every batch has: a partition and a FID for each value.
struct Batch {
  Batch(JNIEnv* env, jlong handle, jint id, jint type, jobject fid_buffer, jint size)
      : store(Stores().Get(handle)),
        partition(store->Open(id, TypeOf(type)).values),
        width(WidthOf(partition.type())),
        count(static_cast<uint32_t>(size)),
        fids(Direct::Of(env, fid_buffer).Take(count * sizeof(uint64_t))) {}

  const std::shared_ptr<MappingStore> store;
  Partition& partition;
  const size_t width;
  const size_t count;
  char* const fids;
};

// Flattened, these loops keep their cursors in registers.
[[gnu::flatten]] void PutBatch(const Batch& batch, Direct in) {
  Partition::Editor editor(batch.partition);
  const uint64_t first = editor.Put(batch.count, [in, width = batch.width]() mutable {
    const size_t size = width != 0 ? width : LoadNative<uint32_t>(in.Take(4));
    return Bytes(in.Take(size), size);
  });
  uint64_t fid = batch.partition.FidOf(first);
  char* const end = batch.fids + batch.count * sizeof(fid);
  for (char* at = batch.fids; at < end; at += sizeof(fid), fid += kFidStride) {
    StoreNative(at, fid);
  }
}

[[gnu::flatten]] size_t GetBatch(const Batch& batch, Direct out) {
  const size_t capacity = out.left;
  const auto fid_at = [fids = batch.fids](size_t i) { return LoadNative<uint64_t>(fids + i * sizeof(uint64_t)); };
  Partition::View(batch.partition)
      .Get(batch.count, fid_at, [&out, sized = batch.width == 0](size_t /*i*/, Bytes value) {
        if (sized) {
          StoreNative(out.Take(4), static_cast<uint32_t>(value.size()));
        }
        CopyBytes(out.Take(value.size()), value);
      });
  return capacity - out.left;
}

}  // namespace

extern "C" {

JNIEXPORT jlong JNICALL Java_io_fedb_enclave_MappingStore_open(JNIEnv* env, jclass /*type*/) {
  return Guarded(env, [] { return static_cast<jlong>(Stores().Add(std::make_shared<MappingStore>(0))); });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_put(JNIEnv* env, jclass /*type*/, jlong handle, jint partition,
                                                             jint type, jobject values, jint count, jobject fids) {
  Guarded(env, [&] { PutBatch(Batch(env, handle, partition, type, fids, count), Direct::Of(env, values)); });
}

JNIEXPORT jint JNICALL Java_io_fedb_enclave_MappingStore_get(JNIEnv* env, jclass /*type*/, jlong handle, jint partition,
                                                             jint type, jobject fids, jint count, jobject values) {
  return Guarded(env, [&] {
    return static_cast<jint>(GetBatch(Batch(env, handle, partition, type, fids, count), Direct::Of(env, values)));
  });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_delete(JNIEnv* env, jclass /*type*/, jlong handle,
                                                                jint partition, jint type, jobject fids, jint count) {
  Guarded(env, [&] {
    const Batch batch(env, handle, partition, type, fids, count);
    Partition::Editor editor(batch.partition);
    for (size_t i = 0; i < batch.count; i++) {
      editor.Delete(batch.partition.SlotOf(LoadNative<uint64_t>(batch.fids + i * sizeof(uint64_t))));
    }
  });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_close(JNIEnv* env, jclass /*type*/, jlong handle) {
  Guarded(env, [&] { Stores().Remove(handle); });
}

}  // extern "C"

}  // namespace fedb::jni
