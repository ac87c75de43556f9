#include "collation/elements.h"

#include "collation/characters.h"

namespace fedb::collation {
namespace {

using Contraction = std::array<char32_t, Table::kContractionSize>;

// Sets the cell if the table has the contraction.
bool FindContraction(const Table& table, const Contraction& wanted, Cell& cell) {
  using Characters = std::u32string_view;
  const auto compare = [&](const Cell& candidate) {
    const char32_t* characters = table.contractions + (&candidate - table.contraction_cells) * wanted.size();
    return Characters(characters, wanted.size()).compare({wanted.data(), wanted.size()});
  };
  const Cell* end = table.contraction_cells + table.contraction_count;
  const Cell* found = std::partition_point(table.contraction_cells, end, [&](const Cell& c) { return compare(c) < 0; });
  if (found == end || compare(*found) != 0) {
    return false;
  }
  cell = *found;
  return true;
}

class ElementReader {
 public:
  ElementReader(Bytes text, const Table& table) : text_(text), table_(table) {}

  size_t ReadInto(Cell* const start) {
    Cell* out = start;
    while (!text_.empty()) {
      const char* const first = text_.data();
      const char32_t c = TakeCharacter(text_);
      if (text_.data() == borrowed_end_) {
        continue;
      }
      const Cell cell = table_.CellOf(c);
      const Entry entry = table_.EntryAt(cell);
      Require(!entry.Has(Entry::kRefused), sqlstate::kNotSupported,
              "ordering text that holds U+0F71 or U+FDD1 is not supported under an ICU collation");
      if (entry.Has(Entry::kBytewise)) {
        const bool weighs = !entry.Field(0).empty();
        out = std::transform(first, text_.data(), out, [&](uint8_t byte) { return weighs ? cell | byte : cell; });
      } else {
        // No contraction goes on with ASCII.
        const bool may_contract = entry.Has(Entry::kStartsContraction) && !text_.empty() && (text_[0] & 0x80) != 0;
        *out++ = may_contract ? Contract(c, cell) : cell;
      }
    }
    return out - start;
  }

 private:
  // Takes the longest contraction that starts with the character just read.
  Cell Contract(char32_t first, Cell cell) {
    Bytes after_two = text_;
    const char32_t second = TakeCharacter(after_two);
    Bytes after_three = after_two;
    const char32_t third = TakeCharacter(after_three);
    if (third >= 0x80 && FindContraction(table_, {first, second, third}, cell)) {
      text_ = after_three;
    } else if (FindContraction(table_, {first, second}, cell)) {
      text_ = after_two;
      BorrowMark({first, second}, 2, cell);
    } else {
      BorrowMark({first}, 1, cell);
    }
    return cell;
  }

  // In ICU a combining mark also joins a contraction from behind marks of a lower class. glibc's have no class.
  void BorrowMark(Contraction contraction, size_t size, Cell& cell) {
    Bytes ahead = text_;
    for (Entry before = table_.EntryOf(TakeCharacter(ahead)); before.lead_class() != 0 && !ahead.empty();) {
      contraction[size] = TakeCharacter(ahead);
      const Entry mark = table_.EntryOf(contraction[size]);
      if (before.trail_class() < mark.lead_class() && FindContraction(table_, contraction, cell)) {
        borrowed_end_ = ahead.data();
        return;
      }
      before = mark;
    }
  }

  Bytes text_;
  const Table& table_;
  const char* borrowed_end_ = nullptr;
};

}  // namespace

size_t FindElements(Bytes text, const Table& table, Cell* out) { return ElementReader(text, table).ReadInto(out); }

}  // namespace fedb::collation
