#include "jni/java_host.h"

namespace fedb::jni {
namespace {

// Frees the references of an upcall, of which one native call can make very many.
class LocalFrame {
 public:
  explicit LocalFrame(JNIEnv* env) : env_(env) {
    if (env->PushLocalFrame(4) != 0) {
      env->ExceptionClear();
      throw std::bad_alloc();
    }
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;
  ~LocalFrame() { env_->PopLocalFrame(nullptr); }

  template <typename T>
  T Checked(T result) const {
    const bool failed = env_->ExceptionCheck() == JNI_TRUE || result == nullptr;
    env_->ExceptionClear();
    Require(!failed, sqlstate::kIoError, "the FEDB server cannot read fedb.page; its log says why");
    return result;
  }

 private:
  JNIEnv* const env_;
};

}  // namespace

JavaHost::JavaHost(JNIEnv* env, jobject source, std::string cache_directory) : CacheFile(std::move(cache_directory)) {
  Require(env->GetJavaVM(&vm_) == 0, sqlstate::kInternal, "cannot reach the JVM");
  source_ = env->NewGlobalRef(source);
  Require(source_ != nullptr, sqlstate::kProtocolViolation, "the enclave was given no source of pages");
}

JavaHost::~JavaHost() { env()->DeleteGlobalRef(source_); }

Buffer JavaHost::ReadStored(const std::vector<uint64_t>& ids) {
  JNIEnv* const java = env();
  const LocalFrame frame(java);
  const auto count = static_cast<jsize>(ids.size());
  jlongArray wanted = frame.Checked(java->NewLongArray(count));
  java->SetLongArrayRegion(wanted, 0, count, reinterpret_cast<const jlong*>(ids.data()));
  jmethodID read = frame.Checked(java->GetMethodID(java->GetObjectClass(source_), "read", "([J)[B"));
  auto* const answer = static_cast<jbyteArray>(frame.Checked(java->CallObjectMethod(source_, read, wanted)));
  const jsize size = java->GetArrayLength(answer);
  Buffer blocks(size, '\0');
  java->GetByteArrayRegion(answer, 0, size, reinterpret_cast<jbyte*>(blocks.data()));
  return blocks;
}

JNIEnv* JavaHost::env() const {
  void* found = nullptr;
  // A switchless call comes on a thread of the SGX runtime. Java's own are attached already.
  vm_->AttachCurrentThreadAsDaemon(&found, nullptr);
  return static_cast<JNIEnv*>(found);
}

}  // namespace fedb::jni
