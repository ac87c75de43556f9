#include "collation/collation.h"
#include "testing.h"
#include "value/codec.h"
#include "value/order.h"

namespace fedb {
namespace {

class NumericTest : public testing::Test {
 protected:
  Datum RandomNumeric() {
    // Digits of 0 and 9999 provoke carries and wrong guesses in division.
    const auto digits = static_cast<uint16_t>(random_() % 9);
    Buffer binary(NumericHeader::kSize, '\0');
    NumericHeader{digits, static_cast<int16_t>(static_cast<int>(random_() % 9) - 3),
                  random_() % 2 == 0 ? NumericHeader::kPositive : NumericHeader::kNegative,
                  static_cast<uint16_t>(random_() % 24)}
        .Write(binary.data());
    for (int i = 0; i < digits; i++) {
      Append(binary, static_cast<uint16_t>(random_() % 2 == 0 ? random_() % 10000 : random_() % 2 * 9999));
    }
    return numeric::Decode(binary, arena_);
  }

  static Buffer BinaryOf(const Datum& value) {
    Buffer binary;
    AppendValue(Type::kNumeric, value, binary);
    return binary;
  }

  static Buffer KeyOf(const Datum& value) {
    Buffer key;
    AppendKey(Type::kNumeric, value, key);
    return key;
  }

  // The same value in the form that takes no shortcuts.
  Datum Widened(const Datum& value) { return Datum::Of(arena_.Copy(BinaryOf(value))); }

  std::mt19937_64 random_ = SeededRandom();
  Budget budget_{SIZE_MAX};
  Arena arena_{budget_};
};

TEST_F(NumericTest, FollowsPostgresScaleRules) {
  using numeric::Small;
  EXPECT_EQ(numeric::ToText(numeric::Divide(Small(1, 0), Small(3, 0), arena_)), "0.33333333333333333333");
  EXPECT_EQ(numeric::ToText(numeric::Divide(Small(10, 0), Small(4, 0), arena_)), "2.5000000000000000");
  EXPECT_EQ(numeric::ToText(numeric::Multiply(Small(10050, 2), Small(105, 2), arena_)), "105.5250");
  EXPECT_EQ(numeric::ToText(numeric::Fit(Small(-1250, 0), 2, -2, arena_)), "-1300");
  EXPECT_EQ(numeric::ToText(numeric::Fit(Small(994, 5), 2, 4, arena_)), "0.0099");
  EXPECT_EQ(StateOf([&] { numeric::Fit(Small(995, 5), 2, 4, arena_); }), "22003");
}

TEST_F(NumericTest, ShortcutsAgreeWithLongArithmetic) {
  for (int i = 0; i < 3000; i++) {
    const Datum a = RandomNumeric();
    const Datum b = RandomNumeric();
    for (const auto operation : {numeric::Add, numeric::Subtract, numeric::Multiply}) {
      ASSERT_EQ(BinaryOf(operation(a, b, arena_)), BinaryOf(operation(Widened(a), Widened(b), arena_)));
    }
    ASSERT_EQ(BinaryOf(numeric::Round(a, i % 20, arena_)), BinaryOf(numeric::Round(Widened(a), i % 20, arena_)));
    ASSERT_EQ(numeric::Compare(a, b), Order(KeyOf(a).compare(KeyOf(b)), 0));
    Buffer scratch;
    ASSERT_EQ(BinaryOf(FromStored(Type::kNumeric, ToStored(Type::kNumeric, a, scratch))), BinaryOf(a));
  }
}

TEST_F(NumericTest, DivisionUndoesMultiplication) {
  for (int i = 0; i < 3000; i++) {
    const Datum a = RandomNumeric();
    const Datum b = RandomNumeric();
    if (numeric::Compare(b, numeric::Small(0, 0)) != 0) {
      ASSERT_EQ(numeric::Compare(numeric::Divide(numeric::Multiply(a, b, arena_), b, arena_), a), 0);
      ASSERT_LT(numeric::Compare(numeric::Abs(numeric::Modulo(a, b, arena_), arena_), numeric::Abs(b, arena_)), 0);
    }
  }
}

TEST_F(NumericTest, DamagedInputIsRefusedOrCanonical) {
  for (int i = 0; i < 3000; i++) {
    const Buffer damaged = Damaged(BinaryOf(RandomNumeric()), random_);
    const std::string state = StateOf([&] {
      const Buffer binary = BinaryOf(numeric::Decode(damaged, arena_));
      EXPECT_EQ(BinaryOf(numeric::Decode(binary, arena_)), binary);
    });
    ASSERT_TRUE(state == "ok" || state == "22P03") << state;
  }
}

TEST(TextTest, RefusesMalformedUtf8) {
  for (const Bytes bad : {Bytes("\0", 1), Bytes("\x80"), Bytes("\xC0\x80"), Bytes("\xC3"), Bytes("\xE0\x80\x80"),
                          Bytes("\xED\xA0\x80"), Bytes("\xF4\x90\x80\x80"), Bytes("\xE2\x82x"), Bytes("\xFF")}) {
    EXPECT_EQ(StateOf([&] { text::Validate(bad); }), "22021");
  }
  EXPECT_EQ(StateOf([] { text::Validate("a\xC2\x80\xEF\xBF\xBF\xF4\x8F\xBF\xBF"); }), "ok");
}

TEST(TextTest, CaseChangeMayChangeTheSize) {
  Budget budget{SIZE_MAX};
  Arena arena(budget);
  EXPECT_EQ(collation::ChangeCase("ȺİZ", collation::Case::kLower, 1, arena), "ⱥiz");
  EXPECT_EQ(collation::ChangeCase("éz", collation::Case::kUpper, 0, arena), "éZ");
}

TEST(TextTest, LikeNeedsNoStackAndDoesNotExplode) {
  Buffer pattern;
  for (int i = 0; i < 100'000; i++) {
    pattern += "%a";
  }
  EXPECT_FALSE(text::LikePattern(pattern + "b", "\\").Matches(Buffer(200'000, 'a').replace(100'000, 100'000, "c")));
  EXPECT_TRUE(text::LikePattern(pattern, "\\").Matches(Buffer(100'000, 'a')));
}

}  // namespace
}  // namespace fedb
