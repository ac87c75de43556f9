#pragma once

#include <jni.h>

#include "enclave/boundary.h"

namespace fedb::jni {

// Leaves a FedbException pending, or whatever Java raised while making it.
void Throw(JNIEnv* env, const Failure& failure) noexcept;

// Runs the body of a native method. If it fails, Java gets the exception and ignores the result.
template <typename Body>
auto Guarded(JNIEnv* env, Body body) -> decltype(body()) {
  try {
    return body();
  } catch (...) {
    Throw(env, Failure::Current());
    return decltype(body())();
  }
}

}  // namespace fedb::jni
