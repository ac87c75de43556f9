#include "collation/collation.h"

#include <gtest/gtest.h>

#include <random>

#include "value/text.h"

namespace fedb {
namespace {

constexpr int32_t kGlibc = 1;
constexpr int32_t kIcu = 72;

// An allocation of exactly the text's size lets the sanitizers see any read past it.
std::vector<char> RandomText(std::mt19937& random) {
  static const std::vector<Bytes> kPieces = {"a",  "l",  "·",      "1",      " ",      "Σ",
                                             "ΐ",  "и",  "\u0306", "\u0323", "\u0DD9", "\u0DCF",
                                             "一", "가", "ﷺ",      "เ",      "\uE000", "\U0010FFFF"};
  Buffer text;
  for (size_t left = random() % (random() % 10 == 0 ? 300 : 6); left > 0; left--) {
    text += kPieces[random() % kPieces.size()];
  }
  return {text.begin(), text.end()};
}

TEST(Collation, KeysEndWithTheTextAndCaseChangesStayValid) {
  std::mt19937 random(10);
  for (int round = 0; round < 3000; round++) {
    Budget budget{1 << 20};
    Arena arena(budget);
    const std::vector<char> characters = RandomText(random);
    const Bytes text(characters.data(), characters.size());
    for (const int32_t rules : {kGlibc, kIcu}) {
      const Bytes key = collation::SortKey(text, rules, arena);
      ASSERT_EQ(key.substr(key.size() - text.size()), text);
      ASSERT_LT(collation::Compare(text, Buffer(text) + "z", rules, arena), 0);
      text::Validate(collation::ChangeCase(text, collation::Case::kUpper, rules, arena));
      text::Validate(collation::ChangeCase(text, collation::Case::kLower, rules, arena));
    }
  }
}

TEST(Collation, LongRunsOfMarksTakeLinearTime) {
  Budget budget{1 << 28};
  Arena arena(budget);
  Buffer marks;
  for (int i = 0; i < 200'000; i++) {
    marks += "\u0323";
  }
  EXPECT_GT(collation::Compare("и" + marks + "\u0306", "и" + marks + "я", kIcu, arena), 0);
  EXPECT_LT(collation::Compare("и" + marks + "\u0306", "и" + marks + "я", kGlibc, arena), 0);
  EXPECT_EQ(collation::ChangeCase("ΑΣ" + marks, collation::Case::kLower, kIcu, arena), "ας" + marks);
}

}  // namespace
}  // namespace fedb
