// The native half of io.fedb.enclave.CoreDumps.

#include <jni.h>
#include <sys/prctl.h>
#include <sys/resource.h>

extern "C" JNIEXPORT void JNICALL Java_io_fedb_enclave_CoreDumps_turnOff(JNIEnv* /*env*/, jclass /*type*/) {
  // The limit also binds where fs.suid_dumpable would overrule the flag.
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
}

extern "C" JNIEXPORT jboolean JNICALL Java_io_fedb_enclave_CoreDumps_areOn(JNIEnv* /*env*/, jclass /*type*/) {
  return prctl(PR_GET_DUMPABLE, 0, 0, 0, 0) != 0 ? JNI_TRUE : JNI_FALSE;
}
