#pragma once

#include "base/bytes.h"

namespace fedb::digests {

// SQL's md5. It protects nothing here, and platforms' cryptographic libraries may lack it.
std::array<char, 16> Md5(Bytes message);

Buffer ToHex(Bytes bytes);

// White space may stand between the pairs of digits.
Buffer FromHex(Bytes text);

}  // namespace fedb::digests
