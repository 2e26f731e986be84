// The file NAME.seamless.toml beside a map.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <seamless/importer/sim_names.hpp>

#include "files/files.hpp"
#include "map.hpp"

namespace seamless::importer {

struct OverrideRule {
  enum class Table { layers, classes, properties, int_grid };

  Table table;
  std::string key;
  Role role;

  /// For a rule of `layers`: by the layer's name, a group's, or a path such as "Cave/Walls".
  bool matches(const Layer& layer) const;
  /// For a rule of `classes` or `properties`.
  bool matches(const Label& label) const;
  /// For a rule of `int_grid`: by number or name, alone or as in "Collisions/2".
  bool matches(const Layer& layer, const Thing& value) const;
  /// Such as `[layers] "Ground"`.
  std::string describe() const;
};

struct Overrides {
  /// Where the file is, or would be.
  std::filesystem::path file;
  std::optional<double> pixels_per_metre;
  bool tile_art = true;
  /// In the file's order.
  std::vector<OverrideRule> rules;
  SettingChanges settings;
};

/// Gives no rules if the map has no such file. Throws LevelError.
Overrides read_overrides(Files& files, const std::filesystem::path& map_file);

/// Throws LevelError for a layer that the map lacks, and warns of other rules that match nothing.
void check_rules_match(const Overrides& overrides, Map& map);

/// The text as a TOML string.
std::string toml_quoted(std::string_view text);

}  // namespace seamless::importer
