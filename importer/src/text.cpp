#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace seamless::importer {
namespace {

char lower(char letter) {
  return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string squashed(std::string_view text) {
  std::string result = lower_case(text);
  std::erase_if(result, [](char letter) {
    return static_cast<unsigned char>(letter) < 0x80 && !is_lower(letter) && !is_digit(letter);
  });
  return result;
}

std::vector<std::string_view> comma_separated(std::string_view text) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(','));
    if (!trimmed(part).empty()) parts.push_back(trimmed(part));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

std::optional<double> to_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<bool> to_boolean(std::string_view text) {
  if (same_letters(text, "true") || same_letters(text, "yes") || text == "1") return true;
  if (same_letters(text, "false") || same_letters(text, "no") || text == "0") return false;
  return std::nullopt;
}

}  // namespace seamless::importer
