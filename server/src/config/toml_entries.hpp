#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace seamless::server {

/// One value of a configuration file, spelt as a flag would take it.
struct TomlEntry {
  /// With its tables, joined by dots.
  std::string key;
  std::string value;
  std::size_t line = 0;
  bool in_array = false;
};

/// All but `version`, which it checks. Throws cli::UsageError for bad content.
std::vector<TomlEntry> read_toml_entries(const std::filesystem::path& file);

}  // namespace seamless::server
