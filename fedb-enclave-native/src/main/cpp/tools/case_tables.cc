// Writes the C library's simple case mappings as plain data, since an enclave has no locales.

#include <clocale>
#include <cstdio>
#include <cwctype>

namespace {

void WriteTable(std::FILE* out, const char* name, wint_t (*map)(wint_t)) {
  constexpr wint_t kLastCodePoint = 0x10FFFF;
  int count = 0;
  for (wint_t c = 0; c <= kLastCodePoint; c++) {
    count += map(c) != c ? 1 : 0;
  }
  std::fprintf(out, "constexpr std::array<CasePair, %d> %s{{\n", count, name);
  for (wint_t c = 0; c <= kLastCodePoint; c++) {
    if (map(c) != c) {
      std::fprintf(out, "    {0x%X, 0x%X},\n", c, map(c));
    }
  }
  std::fputs("}};\n", out);
}

}  // namespace

int main(int argc, char** argv) {
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) {
    std::fputs("the build needs the C.UTF-8 locale\n", stderr);
    return 1;
  }
  std::FILE* out = argc == 2 ? std::fopen(argv[1], "w") : nullptr;
  if (out == nullptr) {
    std::fputs("usage: case_tables WRITABLE_FILE\n", stderr);
    return 1;
  }
  WriteTable(out, "kToUpper", std::towupper);
  WriteTable(out, "kToLower", std::towlower);
  return std::fclose(out) == 0 ? 0 : 1;
}
