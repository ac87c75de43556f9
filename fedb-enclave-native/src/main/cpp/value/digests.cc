#include "value/digests.h"

#include <cmath>

namespace fedb::digests {
namespace {

using State = std::array<uint32_t, 4>;

constexpr size_t kBlockSize = 64;
constexpr Bytes kHexDigits = "0123456789abcdef";

void AddBlock(State& state, const char* block) {
  static const auto sines = [] {
    std::array<uint32_t, 64> table{};
    for (size_t i = 0; i < table.size(); i++) {
      table[i] = static_cast<uint32_t>(std::fabs(std::sin(static_cast<double>(i + 1))) * 0x1p32);
    }
    return table;
  }();
  constexpr std::array<int, 16> kRotations{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  State turned = state;
  for (size_t i = 0; i < sines.size(); i++) {
    const auto [a, b, c, d] = turned;
    const size_t round = i / 16;
    const State mixes{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const std::array<size_t, 4> words{i, 5 * i + 1, 3 * i + 5, 7 * i};
    const uint32_t sum = a + mixes[round] + sines[i] + LoadNative<uint32_t>(block + 4 * (words[round] % 16));
    const int bits = kRotations[4 * round + i % 4];
    turned = {d, b + (sum << bits | sum >> (32 - bits)), b, c};
  }
  for (size_t i = 0; i < state.size(); i++) {
    state[i] += turned[i];
  }
}

size_t TakeHexDigit(Bytes& text) {
  const char letter = text.empty() ? ' ' : text[0];
  const size_t digit = kHexDigits.find(letter >= 'A' && letter <= 'F' ? static_cast<char>(letter ^ 0x20) : letter);
  Require(digit != Bytes::npos, sqlstate::kInvalidParameter, "invalid hexadecimal data");
  text.remove_prefix(1);
  return digit;
}

}  // namespace

std::array<char, 16> Md5(Bytes message) {
  const Bytes whole = message.substr(0, message.size() / kBlockSize * kBlockSize);
  Buffer tail = Buffer(message.substr(whole.size())) + '\x80';
  tail.resize((tail.size() + 8 + kBlockSize - 1) / kBlockSize * kBlockSize);
  StoreNative(&tail[tail.size() - 8], uint64_t{8} * message.size());
  State state{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  for (const Bytes part : {whole, Bytes(tail)}) {
    for (size_t at = 0; at < part.size(); at += kBlockSize) {
      AddBlock(state, part.data() + at);
    }
  }
  return LoadNative<std::array<char, 16>>(state.data());
}

Buffer ToHex(Bytes bytes) {
  Require(bytes.size() <= 128 << 20, sqlstate::kLimitExceeded, "requested length too large");
  Buffer text;
  for (const char byte : bytes) {
    text += kHexDigits[(byte >> 4) & 15];
    text += kHexDigits[byte & 15];
  }
  return text;
}

Buffer FromHex(Bytes text) {
  Buffer bytes;
  for (size_t at = 0; (at = text.find_first_not_of(" \n\t\r")) != Bytes::npos;) {
    text.remove_prefix(at);
    const size_t high = TakeHexDigit(text);
    bytes += static_cast<char>(high << 4 | TakeHexDigit(text));
  }
  return bytes;
}

}  // namespace fedb::digests
