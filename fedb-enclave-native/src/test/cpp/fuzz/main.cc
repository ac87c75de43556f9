#include <fstream>

#include "fuzzing.h"

// libFuzzer's way in. FEDB_FUZZER names the fuzzer, and FEDB_CORPUS a directory to write its seeds to.
namespace {

const fedb::Fuzzer* fuzzer = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const std::map<std::string, const fedb::Fuzzer*> fuzzers{
      {"plans", &fedb::kPlanFuzzer}, {"log", &fedb::kLogFuzzer}, {"pages", &fedb::kPageFuzzer}};
  const char* name = std::getenv("FEDB_FUZZER");
  if (name == nullptr || fuzzers.count(name) == 0) {
    std::fputs("Set FEDB_FUZZER to plans, log or pages.\n", stderr);
    std::exit(2);
  }
  fuzzer = fuzzers.at(name);
  if (const char* corpus = std::getenv("FEDB_CORPUS")) {
    int number = 0;
    for (const fedb::Buffer& seed : fuzzer->seeds()) {
      std::ofstream(std::string(corpus) + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzzer->run({reinterpret_cast<const char*>(data), size});
  fedb::Insist(!testing::Test::HasFailure(), "an expectation failed");
  return 0;
}
