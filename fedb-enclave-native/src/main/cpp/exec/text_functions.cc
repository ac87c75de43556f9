#include "base/platform.h"
#include "exec/function_table.h"
#include "value/digests.h"
#include "value/patterns.h"
#include "value/strings.h"

namespace fedb::functions {
namespace {

template <text::Side kSide>
Datum PadText(Args a, Arena& arena) {
  return Of(text::Pad(a[0].bytes(), a[1].integer, a[2].bytes(), kSide, arena));
}

void RequireHex(const Datum& format) {
  Require(format.bytes() == "hex", sqlstate::kNotSupported, "confidential values are encoded and decoded only as hex");
}

Datum Encode(Args a, Arena& arena) {
  RequireHex(a[1]);
  return Of(arena.Copy(digests::ToHex(a[0].bytes())));
}

Datum Decode(Args a, Arena& arena) {
  RequireHex(a[1]);
  return Of(arena.Copy(digests::FromHex(a[0].bytes())));
}

Datum Md5(Args a, Arena& arena) { return Of(arena.Copy(digests::ToHex(View(digests::Md5(a[0].bytes()))))); }

// clang-format off
constexpr ScalarFunction kTextFunctions[] = {
    {Op::kSubstring, kText, {kText, kInteger, kInteger},
     [](Args a, Arena&) { return Of(text::Substring(a[0].bytes(), a[1].integer, a[2].integer)); }},
    {Op::kSubstring, kText, {kText, kInteger},
     [](Args a, Arena&) { return Of(text::Substring(a[0].bytes(), a[1].integer, INT64_MAX)); }},
    {Op::kLeft, kText, {kText, kInteger}, [](Args a, Arena&) { return Of(text::Left(a[0].bytes(), a[1].integer)); }},
    {Op::kRight, kText, {kText, kInteger}, [](Args a, Arena&) { return Of(text::Right(a[0].bytes(), a[1].integer)); }},
    {Op::kTrimStart, kText, {kText, kText},
     [](Args a, Arena&) { return Of(text::TrimStart(a[0].bytes(), a[1].bytes())); }},
    {Op::kTrimEnd, kText, {kText, kText}, [](Args a, Arena&) { return Of(text::TrimEnd(a[0].bytes(), a[1].bytes())); }},
    {Op::kPosition, kInteger, {kText, kText},
     [](Args a, Arena&) { return Of(text::Position(a[0].bytes(), a[1].bytes())); }},
    {Op::kSplitPart, kText, {kText, kText, kInteger},
     [](Args a, Arena&) { return Of(text::SplitPart(a[0].bytes(), a[1].bytes(), a[2].integer)); }},
    {Op::kReplace, kText, {kText, kText, kText},
     [](Args a, Arena& arena) { return Of(text::Replace(a[0].bytes(), a[1].bytes(), a[2].bytes(), arena)); }},
    {Op::kOverlay, kText, {kText, kText, kInteger, kInteger},
     [](Args a, Arena& arena) { return Of(text::Overlay(a[0].bytes(), a[1].bytes(), a[2].integer, a[3].integer, arena)); }},
    {Op::kRepeat, kText, {kText, kInteger},
     [](Args a, Arena& arena) { return Of(text::Repeat(a[0].bytes(), a[1].integer, arena)); }},
    {Op::kReverse, kText, {kText}, [](Args a, Arena& arena) { return Of(text::Reverse(a[0].bytes(), arena)); }},
    {Op::kPadStart, kText, {kText, kInteger, kText}, PadText<text::Side::kStart>},
    {Op::kPadEnd, kText, {kText, kInteger, kText}, PadText<text::Side::kEnd>},
    {Op::kCodePoint, kInteger, {kText}, [](Args a, Arena&) { return Of(text::FirstCodePoint(a[0].bytes())); }},
    {Op::kCharacter, kText, {kInteger},
     [](Args a, Arena& arena) { return Of(text::OfCodePoint(a[0].integer, arena)); }},
    {Op::kOctetLength, kInteger, {kText}, [](Args a, Arena&) { return Of(a[0].size); }},
    {Op::kLikeEscape, kText, {kText, kText},
     [](Args a, Arena& arena) { return Of(arena.Copy(text::WithBackslashes(a[0].bytes(), a[1].bytes()))); }},
    {Op::kWithPadding, kText, {kChar}, [](Args a, Arena&) { return a[0]; }},
    {Op::kTranslate, kText, {kText, kText, kText},
     [](Args a, Arena& arena) { return Of(text::Translate(a[0].bytes(), a[1].bytes(), a[2].bytes(), arena)); }},
    {Op::kCapitalize, kText, {kText, kInteger},
     [](Args a, Arena& arena) { return Of(text::Capitalize(a[0].bytes(), a[1].integer == 0, arena)); }},
    {Op::kMatches, kBoolean, {kText, kPattern},
     [](Args a, Arena&) { return Datum::Boolean(patterns::Matches(a[0].bytes(), a[1].bytes())); }},

    // Bytes
    {Op::kConcat, kBytea, {kBytea, kBytea},
     [](Args a, Arena& arena) { return Of(text::Join(a[0].bytes(), a[1].bytes(), {}, arena)); }},
    {Op::kMd5, kText, {kText}, Md5},
    {Op::kMd5, kText, {kBytea}, Md5},
    {Op::kSha256, kBytea, {kBytea},
     [](Args a, Arena& arena) { return Of(arena.Copy(View(platform::Sha256(a[0].bytes())))); }},
    {Op::kEncode, kText, {kBytea, kText}, Encode},
    {Op::kDecode, kBytea, {kText, kText}, Decode},
};
// clang-format on

}  // namespace

const ScalarFunction* FindText(const Expr& call) { return FindIn(kTextFunctions, call); }

}  // namespace fedb::functions
