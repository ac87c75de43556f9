#pragma once

#include <jni.h>

#include "software/cache_file.h"

namespace fedb::jni {

// The enclave's way to a Java io.fedb.enclave.PageSource.
class JavaHost final : public CacheFile {
 public:
  JavaHost(JNIEnv* env, jobject source, std::string cache_directory);
  ~JavaHost() override;

  Buffer ReadStored(const std::vector<uint64_t>& ids) override;

 private:
  JNIEnv* env() const;

  JavaVM* vm_ = nullptr;
  jobject source_ = nullptr;
};

}  // namespace fedb::jni
