#include "collation/characters.h"
#include "collation/collation.h"
#include "collation/elements.h"

namespace fedb::collation {
namespace {

constexpr int32_t kGlibcEnUs = 1;

constexpr size_t kLevels = 4;
constexpr char kEndOfLevel = 1;

// At glibc's last level this stands for an element without a weight, which only counts before one that has.
constexpr char kSkipped = '\xFE';

const Table& TableOf(int32_t order) {
  if (order != kGlibcEnUs) {
    return FindIcuRelease(order).order;
  }
  Require(kGlibcOrder.blocks != nullptr, sqlstate::kNotSupported,
          "ordering text under en_US is not supported by an enclave that was built without glibc's order for it");
  return kGlibcOrder;
}

// A text's key is all its weights at each level in turn, and then its bytes, by which PostgreSQL breaks ties.
class KeyWriter {
 public:
  KeyWriter(Bytes text, int32_t order, Arena& arena)
      : text_(text),
        table_(TableOf(order)),
        arena_(arena),
        cells_(text.size() <= few_cells_.size() ? few_cells_.data() : arena.Allocate<Cell>(text.size())),
        count_(FindElements(text, table_, cells_)) {}

  Bytes Key() const {
    size_t size = kLevels + count_ + text_.size();
    for (size_t i = 0; i < count_; i++) {
      size += At(i).size();
    }
    Require(size < size_t{1} << 30, sqlstate::kLimitExceeded, "a text is too long to be ordered by its collation");
    char* const start = arena_.Allocate<char>(size);
    char* out = WriteBaseLetters(start);
    *out++ = kEndOfLevel;
    out = WriteAccents(out);
    for (size_t level = 2; level < kLevels; level++) {
      *out++ = kEndOfLevel;
      for (size_t i = 0; i < count_; i++) {
        out = Write(At(i).Field(level), out);
      }
    }
    while (out[-1] == kSkipped) {
      out--;
    }
    *out++ = kEndOfLevel;
    CopyBytes(out, text_);
    return {start, out - start + text_.size()};
  }

 private:
  Entry At(size_t i) const { return table_.EntryAt(cells_[i]); }

  char* WriteBaseLetters(char* out) const {
    for (size_t i = 0; i < count_; i++) {
      out = Write(At(i).Field(0), out);
      *out = static_cast<char>(cells_[i] & 0xFF);
      out += *out == 0 ? 0 : 1;
    }
    return out;
  }

  // PostgreSQL compares with strcoll, which does not simply reverse a backward run, as strxfrm does. Unless the run
  // ends the text, it leaves out the last element but one. And it finds all but the last by counting from the end
  // of the previous run or weight, so that elements without a weight just before the run shift what it reads.
  char* WriteAccents(char* out) const {
    size_t origin = 0;
    for (size_t i = 0; i < count_; i++) {
      const size_t first = i;
      while (i < count_ && At(i).Has(Entry::kBackward)) {
        i++;
      }
      const size_t run = i - first;
      if (run > 0) {
        out = Write(At(i - 1).Field(1), out);
        for (size_t left = run - std::min<size_t>(run, i < count_ ? 2 : 1); left > 0; left--) {
          out = Write(At(origin + left - 1).Field(1), out);
        }
      }
      const Bytes weight = i < count_ ? At(i).Field(1) : Bytes();
      out = Write(weight, out);
      origin = run > 0 || !weight.empty() ? i + 1 : origin;
    }
    return out;
  }

  std::array<Cell, 256> few_cells_;
  const Bytes text_;
  const Table& table_;
  Arena& arena_;
  Cell* const cells_;
  const size_t count_;
};

}  // namespace

bool IsOrder(int32_t order) { return order == kGlibcEnUs || FindIcuRelease(order).number != 0; }

// Inlined, its frame would be paid at every level of a deep expression.
[[gnu::noinline]] Bytes SortKey(Bytes text, int32_t order, Arena& arena) { return KeyWriter(text, order, arena).Key(); }

int Compare(Bytes a, Bytes b, int32_t order, Arena& scratch) {
  const Arena::Mark mark = scratch.mark();
  const int result = SortKey(a, order, scratch).compare(SortKey(b, order, scratch));
  scratch.Rewind(mark);
  return result;
}

}  // namespace fedb::collation
