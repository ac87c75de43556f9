#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/error.h"

namespace fedb {

using Bytes = std::string_view;
using Buffer = std::string;

template <size_t N>
Bytes View(const std::array<char, N>& bytes) {
  return {bytes.data(), N};
}

template <typename T>
T LoadNative(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <typename T>
void StoreNative(void* to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

template <typename T>
T SwapBytes(T value) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && std::is_integral_v<T>);
  if constexpr (sizeof(T) == 8) {
    return static_cast<T>(__builtin_bswap64(value));
  } else if constexpr (sizeof(T) == 4) {
    return static_cast<T>(__builtin_bswap32(value));
  } else if constexpr (sizeof(T) == 2) {
    return static_cast<T>(__builtin_bswap16(value));
  } else {
    return value;
  }
}

// Integers are big-endian in every format.
template <typename T>
T Load(const char* from) {
  return SwapBytes(LoadNative<T>(from));
}

template <typename T>
void Store(char* to, T value) {
  StoreNative(to, SwapBytes(value));
}

template <typename T>
void Append(Buffer& out, T value) {
  std::array<char, sizeof(T)> bytes{};
  Store(bytes.data(), value);
  out.append(bytes.data(), bytes.size());
}

// Appends whatever `write` appends, after its length.
template <typename Write>
void AppendSized(Buffer& out, Write write) {
  Append<int32_t>(out, 0);
  const size_t start = out.size();
  write();
  Store(&out[start - 4], static_cast<int32_t>(out.size() - start));
}

// For short values two overlapping moves cost a fraction of a call to memcpy.
[[gnu::always_inline]] inline void CopyBytes(char* to, Bytes from) {
  const size_t size = from.size();
  const auto both_ends = [&](size_t width) {
    std::memcpy(to, from.data(), width);
    std::memcpy(to + size - width, from.data() + size - width, width);
  };
  if (size >= 8 && size <= 16) {
    both_ends(8);
  } else if (size > 16 && size <= 32) {
    both_ends(16);
  } else if (size >= 4 && size < 8) {
    both_ends(4);
  } else if (size != 0) {
    std::memcpy(to, from.data(), size);
  }
}

// Reads untrusted bytes, and fails rather than pass their end.
class Reader {
 public:
  explicit Reader(Bytes bytes, std::string_view state = sqlstate::kProtocolViolation) : rest_(bytes), state_(state) {}

  Bytes rest() const { return rest_; }
  bool done() const { return rest_.empty(); }

  void Expect(bool condition) const { Require(condition, state_, "the enclave was given malformed data"); }

  Bytes Take(size_t size) {
    Expect(size <= rest_.size());
    const Bytes taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename T>
  T Read() {
    return Load<T>(Take(sizeof(T)).data());
  }

  bool Flag() { return Read<uint8_t>() != 0; }

  // The length of a list whose items take at least a byte each.
  size_t Count() {
    const size_t count = Read<uint32_t>();
    Expect(count <= rest_.size());
    return count;
  }

  Bytes Sized() { return Take(Read<uint32_t>()); }

  // As Sized, but a length of -1 means NULL.
  std::optional<Bytes> Nullable() {
    const auto size = Read<uint32_t>();
    return size == UINT32_MAX ? std::nullopt : std::optional(Take(size));
  }

 private:
  Bytes rest_;
  std::string_view state_;
};

}  // namespace fedb
