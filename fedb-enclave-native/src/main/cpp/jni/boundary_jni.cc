// The native half of io.fedb.enclave.Boundary.

#include "jni/errors.h"

namespace fedb::jni {
namespace {

jbyteArray NewBytes(JNIEnv* env, Bytes bytes) {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = env->NewByteArray(size);
  if (array != nullptr) {
    env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  }
  return array;
}

}  // namespace

void Throw(JNIEnv* env, const Failure& failure) noexcept {
  // Java decodes the message, since JNI's own strings are not quite UTF-8.
  const auto convert = [&](const auto& text, jbyteArray& array) {
    array = env->ExceptionCheck() == JNI_FALSE ? NewBytes(env, text.data()) : nullptr;
    return array != nullptr;
  };
  jbyteArray state = nullptr;
  jbyteArray message = nullptr;
  if (!convert(failure.state, state) || !convert(failure.message, message)) {
    return;
  }
  if (jclass boundary = env->FindClass("io/fedb/enclave/Boundary")) {
    if (jmethodID fail = env->GetStaticMethodID(boundary, "fail", "([B[B)V")) {
      env->CallStaticVoidMethod(boundary, fail, state, message);
    }
  }
}

extern "C" JNIEXPORT jbyteArray JNICALL Java_io_fedb_enclave_Boundary_cross(JNIEnv* env, jclass /*type*/, jint command,
                                                                            jlong target, jlong a, jlong b,
                                                                            jboolean flag, jbyteArray input,
                                                                            jint offset, jint length) {
  return Guarded(env, [&]() -> jbyteArray {
    Require(input != nullptr && length >= 0, sqlstate::kProtocolViolation, "the enclave was given no input");
    Buffer copy(length, '\0');
    env->GetByteArrayRegion(input, offset, length, reinterpret_cast<jbyte*>(copy.data()));
    if (env->ExceptionCheck() == JNI_TRUE) {
      return nullptr;
    }
    Buffer out;
    const Call call{static_cast<Command>(command), static_cast<uint64_t>(target), a, b, flag != JNI_FALSE, copy};
    if (const auto failure = Cross(call, out)) {
      Throw(env, *failure);
      return nullptr;
    }
    Require(out.size() <= INT32_MAX, sqlstate::kLimitExceeded, "the enclave's answer exceeds 2 GB");
    return NewBytes(env, out);
  });
}

}  // namespace fedb::jni
