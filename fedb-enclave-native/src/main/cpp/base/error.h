#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace fedb {

namespace sqlstate {
constexpr std::string_view kConnectionRejected = "08004";
constexpr std::string_view kConnectionFailure = "08006";
constexpr std::string_view kProtocolViolation = "08P01";
constexpr std::string_view kNotSupported = "0A000";
constexpr std::string_view kStringTooLong = "22001";
constexpr std::string_view kOutOfRange = "22003";
constexpr std::string_view kInvalidDatetime = "22007";
constexpr std::string_view kDatetimeOverflow = "22008";
constexpr std::string_view kSubstringError = "22011";
constexpr std::string_view kDivisionByZero = "22012";
constexpr std::string_view kInvalidLogarithm = "2201E";
constexpr std::string_view kInvalidPower = "2201F";
constexpr std::string_view kInvalidLimit = "2201W";
constexpr std::string_view kInvalidOffset = "2201X";
constexpr std::string_view kInvalidEncoding = "22021";
constexpr std::string_view kInvalidParameter = "22023";
constexpr std::string_view kInvalidEscape = "22025";
constexpr std::string_view kInvalidText = "22P02";
constexpr std::string_view kInvalidBinary = "22P03";
constexpr std::string_view kCheckViolation = "23514";
constexpr std::string_view kUnknownPlan = "26000";
constexpr std::string_view kInvalidAuthorization = "28000";
constexpr std::string_view kDiskFull = "53100";
constexpr std::string_view kOutOfMemory = "53200";
constexpr std::string_view kLimitExceeded = "54000";
constexpr std::string_view kTooComplex = "54001";
constexpr std::string_view kCanceled = "57014";
constexpr std::string_view kIoError = "58030";
constexpr std::string_view kSystemError = "58000";
constexpr std::string_view kInternal = "XX000";
constexpr std::string_view kDataCorrupted = "XX001";
}  // namespace sqlstate

// The host reads these, so a message never holds a value.
class Error : public std::exception {
 public:
  Error(std::string_view state, std::string_view message) : state_(state), message_(message) {}

  std::string_view state() const { return state_; }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string_view state_;
  std::string message_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void Fail(std::string_view state, std::string_view message) {
  throw Error(state, message);
}

[[gnu::always_inline]] inline void Require(bool condition, std::string_view state, const char* message) {
  if (!condition) {
    Fail(state, message);
  }
}

}  // namespace fedb
