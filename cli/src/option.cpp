#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <fmt/format.h>

#include <seamless/cli/internal/option.hpp>

#include "sim/core/input.hpp"

namespace seamless::cli {
namespace {

[[noreturn]] void reject(std::string_view expected, std::string_view text) {
  throw std::invalid_argument(fmt::format("expected {}, not '{}'", expected, text));
}

template <typename Number>
Number parse_number(std::string_view kind, std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool in_range = value >= least && value <= most;  // False for NaN.
  if (error != std::errc{} || end != text.data() + text.size() || !in_range) {
    reject(fmt::format("{} from {} to {}", kind, least, most), text);
  }
  return value;
}

}  // namespace

bool parse_bool(std::string_view text) {
  if (text == "true" || text == "1") return true;
  if (text == "false" || text == "0") return false;
  reject("true or false", text);
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  return parse_number("a whole number", text, least, most);
}

double parse_real(std::string_view text, double least, double most) {
  return parse_number("a number", text, least, most);
}

protocol::Address parse_address(std::string_view text) {
  const auto parsed = protocol::parse_address(text);
  if (!parsed) reject("an address such as 127.0.0.1:7777 or [::1]:7777", text);
  return *parsed;
}

std::string number_text(double value) { return fmt::format("{:.7g}", value); }

sim::Buttons parse_button(std::string_view name) {
  for (unsigned bit = 0; bit < 8; ++bit) {
    if (sim::button_names[bit] == name) return 1U << bit;
  }
  throw std::invalid_argument("'" + std::string(name) +
                              "' is not a button; use left, right, up, down, jump, dash, a or b");
}

Option flag(std::string syntax, bool& target, std::string help) {
  return {std::move(syntax), std::move(help),
          [&target](const std::string& value) { target = parse_bool(value); }};
}

Option text(std::string syntax, std::string& target, std::string help) {
  return {std::move(syntax), std::move(help),
          [&target](const std::string& value) { target = value; }, target};
}

Option path(std::string syntax, std::filesystem::path& target, std::string help) {
  return {std::move(syntax), std::move(help),
          [&target](const std::string& value) { target = value; }, target.string()};
}

Option address(std::string syntax, protocol::Address& target, std::string help) {
  return {std::move(syntax), std::move(help),
          [&target](const std::string& value) { target = parse_address(value); },
          target == protocol::Address{} ? "" : protocol::to_string(target)};
}

Option choice(std::string syntax, std::string& target, std::vector<std::string> choices,
              const std::string& help) {
  const std::string list = fmt::format("{}", fmt::join(choices, ", "));
  return {std::move(syntax), fmt::format("{}: {}", help, list),
          [&target, list, known = std::move(choices)](const std::string& value) {
            if (std::ranges::find(known, value) == known.end()) reject("one of " + list, value);
            target = value;
          },
          target};
}

Option settings(sim::SettingChanges& target) {
  return {.syntax = "--set KEY=VALUE",
          .help = "Change a setting, such as player.run_speed=12; may be repeated",
          .set =
              [&target](const std::string& assignment) {
                target.push_back(sim::parse_setting(assignment));
              },
          .repeats = true};
}

}  // namespace seamless::cli
