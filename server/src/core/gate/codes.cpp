#include "core/gate/codes.hpp"

#include <cstdint>
#include <locale>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {
namespace {

/// No vowels either, so that no code is a word.
constexpr std::string_view code_alphabet = "34679CDFHJKMNPRTWXY";
constexpr std::size_t code_length = 6;

}  // namespace

std::string make_code() {
  std::string code;
  for (auto bits = protocol::random_bytes<std::uint64_t>(); code.size() < code_length;
       bits /= code_alphabet.size()) {
    code += code_alphabet[bits % code_alphabet.size()];
  }
  return code;
}

std::string normal_code(std::string_view typed) {
  // A phone's keyboard or a chat program may have put in a space that does not break.
  constexpr std::string_view spacers = " \t\r\n-\xC2\xA0";
  std::string code;
  for (const char letter : typed) {
    if (spacers.find(letter) == std::string_view::npos) {
      code += std::toupper(letter, std::locale::classic());
    }
  }
  return code;
}

bool is_code(std::string_view code) {
  return code.size() == code_length &&
         code.find_first_not_of(code_alphabet) == std::string_view::npos;
}

}  // namespace seamless::server
