// The native half of io.fedb.enclave.MappingStore. Its handles are a table of their own, which no enclave is in.

#include "base/handles.h"
#include "jni/errors.h"
#include "store/mapping_store.h"

namespace fedb::jni {
namespace {

Handles<MappingStore>& Stores() { return Handles<MappingStore>::Global(); }

// A direct buffer, used from front to back.
class Direct {
 public:
  Direct(JNIEnv* env, jobject buffer)
      : next_(buffer == nullptr ? nullptr : static_cast<char*>(env->GetDirectBufferAddress(buffer))) {
    Require(next_ != nullptr, sqlstate::kProtocolViolation, "the buffer is not direct");
    left_ = env->GetDirectBufferCapacity(buffer);
  }

  size_t left() const { return left_; }

  char* Take(size_t size) {
    Require(size <= left_, sqlstate::kProtocolViolation, "the buffer is too small for the batch");
    char* const taken = next_;
    next_ += size;
    left_ -= size;
    return taken;
  }

 private:
  char* next_;
  size_t left_ = 0;
};

// What every batch has: a partition and a FID for each value.
struct Batch {
  Batch(JNIEnv* env, jlong handle, jint id, jint type, jobject fid_buffer, jint size)
      : store(Stores().Get(handle)),
        partition(store->Open(id, TypeOf(type)).values),
        width(WidthOf(partition.type())),
        count(static_cast<uint32_t>(size)),
        fids(Direct(env, fid_buffer).Take(count * sizeof(uint64_t))) {}

  uint64_t fid(size_t i) const { return LoadNative<uint64_t>(fids + i * sizeof(uint64_t)); }

  const std::shared_ptr<MappingStore> store;
  Partition& partition;
  const size_t width;
  const size_t count;
  char* const fids;
};

}  // namespace

extern "C" {

JNIEXPORT jlong JNICALL Java_io_fedb_enclave_MappingStore_open(JNIEnv* env, jclass /*type*/) {
  return Guarded(env, [] { return static_cast<jlong>(Stores().Add(std::make_shared<MappingStore>(0))); });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_put(JNIEnv* env, jclass /*type*/, jlong handle, jint partition,
                                                             jint type, jobject values, jint count, jobject fids) {
  Guarded(env, [&] {
    const Batch batch(env, handle, partition, type, fids, count);
    Direct in(env, values);
    Partition::Editor editor(batch.partition);
    for (size_t i = 0; i < batch.count; i++) {
      const size_t size = batch.width != 0 ? batch.width : LoadNative<uint32_t>(in.Take(4));
      StoreNative(batch.fids + i * sizeof(uint64_t), batch.partition.FidOf(editor.Put({in.Take(size), size})));
    }
  });
}

JNIEXPORT jint JNICALL Java_io_fedb_enclave_MappingStore_get(JNIEnv* env, jclass /*type*/, jlong handle, jint partition,
                                                             jint type, jobject fids, jint count, jobject values) {
  return Guarded(env, [&] {
    const Batch batch(env, handle, partition, type, fids, count);
    Direct out(env, values);
    const size_t capacity = out.left();
    const Partition::View view(batch.partition);
    for (size_t i = 0; i < batch.count; i++) {
      const Bytes value = view.Get(batch.fid(i));
      if (batch.width == 0) {
        StoreNative(out.Take(4), static_cast<uint32_t>(value.size()));
      }
      CopyBytes(out.Take(value.size()), value);
    }
    return static_cast<jint>(capacity - out.left());
  });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_delete(JNIEnv* env, jclass /*type*/, jlong handle,
                                                                jint partition, jint type, jobject fids, jint count) {
  Guarded(env, [&] {
    const Batch batch(env, handle, partition, type, fids, count);
    Partition::Editor editor(batch.partition);
    for (size_t i = 0; i < batch.count; i++) {
      editor.Delete(batch.partition.SlotOf(batch.fid(i)));
    }
  });
}

JNIEXPORT void JNICALL Java_io_fedb_enclave_MappingStore_close(JNIEnv* env, jclass /*type*/, jlong handle) {
  Guarded(env, [&] { Stores().Remove(handle); });
}

}  // extern "C"

}  // namespace fedb::jni
