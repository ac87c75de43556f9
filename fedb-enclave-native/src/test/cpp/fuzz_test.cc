#include "fuzzing.h"

// A brief run of each fuzzer, with blind mutations from a fixed seed. scripts/fuzz runs them at length.
namespace fedb {
namespace {

// Each outcome must be common, or the mutations no longer get past the first checks.
void Fuzz(const Fuzzer& fuzzer, size_t runs, std::initializer_list<const char*> expected) {
  const std::vector<Buffer> seeds = fuzzer.seeds();
  auto random = SeededRandom();
  std::map<std::string, size_t> outcomes;
  for (size_t i = 0; i < runs; i++) {
    // The first seeds are the richest.
    const Buffer& seed = seeds[i / 2 % (i % 2 == 0 ? seeds.size() : 3)];
    outcomes[fuzzer.run(Damaged(seed, random))]++;
  }
  for (const char* outcome : expected) {
    EXPECT_GT(outcomes[outcome], runs / 200) << outcome;
  }
}

TEST(FuzzTest, SeedsAreValid) {
  for (const Fuzzer* fuzzer : {&kLogFuzzer, &kPageFuzzer}) {
    for (const Buffer& seed : fuzzer->seeds()) {
      EXPECT_EQ(fuzzer->run(seed), "ok");
    }
  }
}

TEST(FuzzTest, Plans) { Fuzz(kPlanFuzzer, 8000, {"ok", "08P01", "22P03", "XX001"}); }
TEST(FuzzTest, LogRecords) { Fuzz(kLogFuzzer, 1500, {"ok", "08P01", "XX001", "rejected"}); }
TEST(FuzzTest, Pages) { Fuzz(kPageFuzzer, 400, {"ok", "XX001"}); }

}  // namespace
}  // namespace fedb
