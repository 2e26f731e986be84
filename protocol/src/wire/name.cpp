#include <flatbuffers/util.h>

#include <seamless/protocol/ticket.hpp>

namespace seamless::protocol {
namespace {

/// Controls could forge a line of a log, or drive a terminal.
constexpr bool is_printable(int code_point) {
  return (code_point >= 0x20 && code_point < 0x7F) || code_point >= 0xA0;
}

}  // namespace

bool is_valid_name(std::string_view name, std::size_t most_bytes) {
  if (name.size() > most_bytes) return false;
  // The decoder relies on a terminator, and gives -1 for anything but shortest-form UTF-8.
  const std::string text(name);
  for (const char* next = text.c_str(); next < text.c_str() + text.size();) {
    if (!is_printable(flatbuffers::FromUTF8(&next))) return false;
  }
  return true;
}

}  // namespace seamless::protocol
