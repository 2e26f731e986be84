#include "sim/core/platform.hpp"

#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdlib>
#include <new>
#include <string>

#ifdef __linux__
#include <sys/mman.h>
#elif defined(__APPLE__)
#include <xlocale.h>
#endif

namespace seamless::sim {
namespace {

#ifdef __cpp_lib_to_chars

template <typename Number>
bool parse_whole_text(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

#else

/// libc++ reads only integers with `from_chars`.
template <typename Number>
bool parse_whole_text(std::string_view text, Number& value) {
  const bool only_c_would_read_it =
      text.starts_with('+') || text.find_first_of("xX \t\n\v\f\r") != std::string_view::npos;
  if (text.empty() || only_c_would_read_it) return false;
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  if constexpr (sizeof(Number) == sizeof(float)) {
    value = strtof_l(terminated.c_str(), &end, plain);
  } else {
    value = strtod_l(terminated.c_str(), &end, plain);
  }
  return errno == 0 && end == terminated.c_str() + terminated.size();
}

#endif

}  // namespace

bool parse_decimal(std::string_view text, float& value) { return parse_whole_text(text, value); }
bool parse_decimal(std::string_view text, double& value) { return parse_whole_text(text, value); }

#ifdef __linux__

void* allocate_pages(std::size_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return pages;
}

void free_pages(void* pages, std::size_t size) { munmap(pages, size); }

#else

void* allocate_pages(std::size_t size) { return operator new(size); }
void free_pages(void* pages, std::size_t /*size*/) { operator delete(pages); }

#endif

}  // namespace seamless::sim
