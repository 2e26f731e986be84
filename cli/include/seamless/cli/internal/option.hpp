// Options as plain data, so that only one source file in the project has to compile CLI11.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <seamless/protocol/address.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::cli {

struct Option {
  /// As the help shows it: "--json" is a flag, "--ticks N" takes a value, "FILE" is positional.
  std::string syntax;
  std::string help;
  /// Takes one value; a flag's is "true" or "false". If it throws, that is wrong usage.
  std::function<void(const std::string&)> set;
  /// For the help alone.
  std::string default_text;
  bool is_required = false;
  bool repeats = false;

  std::string name() const { return syntax.substr(0, syntax.find(' ')); }
  bool is_flag() const { return syntax.starts_with('-') && name() == syntax; }
  Option required() && {
    is_required = true;
    default_text.clear();
    return std::move(*this);
  }
};

// Each of these throws std::invalid_argument, saying what it expected.
bool parse_bool(std::string_view text);
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
double parse_real(std::string_view text, double least, double most);
protocol::Address parse_address(std::string_view text);
sim::Buttons parse_button(std::string_view name);

// Each of these writes to `target`, which must outlive it and holds the default until then.
Option flag(std::string syntax, bool& target, std::string help);
Option text(std::string syntax, std::string& target, std::string help);
Option path(std::string syntax, std::filesystem::path& target, std::string help);
Option address(std::string syntax, protocol::Address& target, std::string help);
Option choice(std::string syntax, std::string& target, std::vector<std::string> choices,
              const std::string& help);
/// `--set KEY=VALUE`, any number of times. Keys are left unchecked, as a mode may add its own.
Option settings(sim::SettingChanges& target);

std::string number_text(double value);

/// From `least` to `most`. A default outside that range means "not given", and is not shown.
template <typename Number>
Option number(std::string syntax, Number& target, std::type_identity_t<Number> least,
              std::type_identity_t<Number> most, std::string help) {
  const auto set = [&target, least, most](const std::string& value) {
    if constexpr (std::is_integral_v<Number>) {
      const auto limit =
          std::cmp_less(most, INT64_MAX) ? static_cast<std::int64_t>(most) : INT64_MAX;
      target = static_cast<Number>(parse_integer(value, static_cast<std::int64_t>(least), limit));
    } else {
      target = static_cast<Number>(parse_real(value, least, most));
    }
  };
  const bool has_default = target >= least && target <= most;
  return {std::move(syntax), std::move(help), set,
          has_default ? number_text(static_cast<double>(target)) : ""};
}

}  // namespace seamless::cli
