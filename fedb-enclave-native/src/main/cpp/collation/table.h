#pragma once

#include "base/bytes.h"

// What is known of each character. The build generates the tables with the programs in src/tools.
namespace fedb::collation {

// Flags, two combining classes, where each of four fields ends, and then the fields. In an order the fields are the
// weights at each level, none of whose bytes is below 2. In a case table they are: unused, upper, lower.
class Entry {
 public:
  enum Flag : uint8_t {
    kRefused = 1,
    kStartsContraction = 2,
    kBytewise = 4,  // The character is not listed, and each of its bytes weighs as this entry does.
    kBackward = 8,  // Runs of such entries are read backward at the second level.
    kCased = 16,
    kCaseIgnorable = 32,
  };

  explicit Entry(const char* bytes) : bytes_(bytes) {}

  bool Has(Flag flag) const { return (At(0) & flag) != 0; }
  uint8_t lead_class() const { return At(1); }
  uint8_t trail_class() const { return At(2); }
  size_t size() const { return At(6); }

  Bytes Field(size_t i) const {
    const size_t start = i == 0 ? 0 : At(2 + i);
    return {bytes_ + 7 + start, At(3 + i) - start};
  }

 private:
  uint8_t At(size_t i) const { return static_cast<uint8_t>(bytes_[i]); }

  const char* bytes_;
};

// An entry's offset, above a byte that ends its first field unless it is zero. So neighbours can share an entry.
using Cell = char32_t;

struct Table {
  static constexpr size_t kBlockSize = 128;
  static constexpr size_t kContractionSize = 3;

  const char16_t* blocks;  // Equal blocks of cells are kept once.
  const Cell* cells;
  const char* entries;
  const char32_t* contractions;  // Sorted, and padded with zeros.
  const Cell* contraction_cells;
  size_t contraction_count;

  Cell CellOf(char32_t c) const { return cells[blocks[c / kBlockSize] * kBlockSize + c % kBlockSize]; }
  Entry EntryAt(Cell cell) const { return Entry(entries + (cell >> 8)); }
  Entry EntryOf(char32_t c) const { return EntryAt(CellOf(c)); }
};

struct IcuRelease {
  int32_t number;
  Table order;
  Table cases;
};

extern const Table kGlibcOrder;  // Without blocks if the build's C library orders differently.
extern const Table kSimpleCase;
extern const IcuRelease kIcuReleases[];  // Ends with number 0.

// Gives number 0 for a release that has no tables.
inline const IcuRelease& FindIcuRelease(int32_t number) {
  const IcuRelease* release = kIcuReleases;
  while (release->number != 0 && release->number != number) {
    release++;
  }
  return *release;
}

}  // namespace fedb::collation
