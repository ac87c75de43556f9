// The native half of io.fedb.enclave.Boundary.

#include "jni/errors.h"
#include "jni/java_host.h"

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

Buffer CopyOf(JNIEnv* env, jbyteArray array, jint offset, jint length) {
  Require(array != nullptr && length >= 0, sqlstate::kProtocolViolation, "the enclave was given no input");
  Buffer copy(length, '\0');
  env->GetByteArrayRegion(array, offset, length, reinterpret_cast<jbyte*>(copy.data()));
  Require(env->ExceptionCheck() == JNI_FALSE, sqlstate::kProtocolViolation, "the input lies outside its array");
  return copy;
}

// Lets Java wait for room in its heap first. Gives false if that threw.
bool Announce(JNIEnv* env, size_t size) {
  if (jclass answers = env->FindClass("io/fedb/enclave/LargeAnswers")) {
    if (jmethodID announce = env->GetStaticMethodID(answers, "announce", "(I)V")) {
      env->CallStaticVoidMethod(answers, announce, static_cast<jint>(size));
    }
  }
  return env->ExceptionCheck() == JNI_FALSE;
}

jbyteArray Answer(JNIEnv* env, const Call& call) {
  Buffer out;
  if (const auto failure = Cross(call, out)) {
    Throw(env, *failure);
    return nullptr;
  }
  Require(out.size() <= INT32_MAX, sqlstate::kLimitExceeded, "the enclave's answer exceeds 2 GB");
  constexpr size_t kLargeAnswer = 1 << 20;
  return out.size() < kLargeAnswer || Announce(env, out.size()) ? NewBytes(env, out) : nullptr;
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
  return Guarded(env, [&] {
    const Buffer copy = CopyOf(env, input, offset, length);
    return Answer(env, {static_cast<Command>(command), static_cast<uint64_t>(target), a, b, flag != JNI_FALSE, copy});
  });
}

extern "C" JNIEXPORT jbyteArray JNICALL Java_io_fedb_enclave_Boundary_start(JNIEnv* env, jclass /*type*/,
                                                                            jlong slot_floor, jlong memory,
                                                                            jbyteArray input,
                                                                            jbyteArray cache_directory, jobject pages) {
  return Guarded(env, [&] {
    const auto whole = [&](jbyteArray array) {
      return CopyOf(env, array, 0, array == nullptr ? 0 : env->GetArrayLength(array));
    };
    const Buffer copy = whole(input);
    return Answer(env, {Command::kStart, 0, slot_floor, memory, false, copy,
                        std::make_shared<JavaHost>(env, pages, whole(cache_directory))});
  });
}

}  // namespace fedb::jni
