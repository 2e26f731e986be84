// Reads what people type. Letter case is that of ASCII, whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::importer {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

std::string lower_case(std::string_view text);
bool same_letters(std::string_view a, std::string_view b);
std::string_view trimmed(std::string_view text);

/// In lower case and without spaces or punctuation: "One-Way" and "one_way" are both "oneway".
std::string squashed(std::string_view text);

/// The parts between commas, trimmed, without those that are empty.
std::vector<std::string_view> comma_separated(std::string_view text);

/// Empty unless all of the text is one finite number.
std::optional<double> to_number(std::string_view text);

/// Reads true, yes, 1 and their opposites.
std::optional<bool> to_boolean(std::string_view text);

}  // namespace seamless::importer
