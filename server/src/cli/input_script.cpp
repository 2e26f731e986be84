#include "cli/input_script.hpp"

#include <charconv>
#include <locale>
#include <sstream>
#include <stdexcept>

#include <fmt/core.h>

#include <seamless/cli/internal/option.hpp>

namespace seamless::server {
namespace {

/// In lower case, with "\n" for every kind of line end and a space for every kind of separator.
std::string normalised(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (text.substr(at).starts_with("\r\n")) continue;
    const bool separates = letter == ',' || letter == ';' || letter == '+';
    plain += letter == '\r' ? '\n' : separates ? ' ' : std::tolower(letter, std::locale::classic());
  }
  return plain;
}

}  // namespace

InputScript::InputScript(std::string_view text, std::string_view source) {
  if (text.find('\0') != std::string_view::npos) {
    throw std::runtime_error(fmt::format("{} is UTF-16 or is not text; save it as UTF-8", source));
  }
  std::istringstream lines{normalised(text)};
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    std::istringstream words(line.substr(0, line.find('#')));
    std::string word;
    if (!(words >> word)) continue;
    const auto error = [&](std::string_view complaint) {
      return std::runtime_error(fmt::format("{}:{}: '{}' {}", source, number, word, complaint));
    };

    sim::Tick tick = 0;
    const char* end = word.data() + word.size();
    const auto parsed = std::from_chars(word.data(), end, tick);
    if (parsed.ec != std::errc{} || parsed.ptr != end) {
      throw error("is not a tick; a line looks like '30 right jump'");
    }
    if (!changes_.empty() && tick < changes_.rbegin()->first) {
      throw error("is earlier than the line before; put the lines in order of tick");
    }
    sim::Buttons& held = changes_[tick] = 0;
    try {
      while (words >> word) held |= cli::parse_button(word);
    } catch (const std::invalid_argument& problem) {
      throw std::runtime_error(fmt::format("{}:{}: {}", source, number, problem.what()));
    }
  }
}

sim::Buttons InputScript::held_at(sim::Tick tick) const {
  const auto next = changes_.upper_bound(tick);
  return next == changes_.begin() ? 0 : std::prev(next)->second;
}

}  // namespace seamless::server
