// Gives the C library's sort key for each string on standard input. Strings and keys end with NUL.

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main() {
  if (std::setlocale(LC_COLLATE, "") == nullptr) {
    std::fputs("transform: the locale does not exist\n", stderr);
    return 1;
  }
  char* text = nullptr;
  size_t capacity = 0;
  char key[1024];
  while (getdelim(&text, &capacity, '\0', stdin) > 0) {
    const size_t size = std::strxfrm(key, text, sizeof(key));
    if (size >= sizeof(key)) {
      std::abort();
    }
    std::fwrite(key, 1, size + 1, stdout);
  }
  std::free(text);
  return std::fclose(stdout) == 0 ? 0 : 1;
}
