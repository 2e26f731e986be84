#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::server {

/// One value of a configuration file, spelt as a flag would take it.
struct TomlEntry {
  enum class Type : std::uint8_t { text, integer, number, flag };

  /// With its tables, joined by dots.
  std::string key;
  std::string value;
  std::size_t line = 0;
  bool in_array = false;
  Type type = Type::text;
};

/// All but `version`, which it checks. Throws cli::UsageError for bad content.
std::vector<TomlEntry> read_toml_entries(std::string_view text, const std::string& file);

}  // namespace seamless::server
