// Reads Tiled and LDtk files. docs/levels.md has the rules.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <seamless/importer/sim_names.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::importer {

struct ImportOptions {
  /// Picks one level of an LDtk project. Empty takes the first.
  std::string level_name;
  /// The command line's settings, which beat the override file's.
  SettingChanges settings;
  /// A game's, which the override file's beat.
  SettingChanges defaults{};
  /// Gets the level as it was drawn, before any search of it. It may throw LevelError.
  std::function<void(Level&)> amend{};
};

struct LayerReport {
  std::string name;
  std::size_t cells = 0;
  Role role = Role::decoration;
  std::string why;
};

struct ImportedLevel {
  SharedLevel compiled;
  std::vector<LayerReport> layers;
  std::vector<std::string> warnings;
  /// All the levels in the file.
  std::vector<std::string> level_names;
};

/// Throws LevelError.
ImportedLevel import_level(const std::filesystem::path& file, const ImportOptions& options = {});

/// How many bytes a client fetches to get the level, which travels compressed.
std::size_t download_size(const CompiledLevel& level);

struct ScannedFile;

struct LevelScan {
  /// Sorted by name.
  Playlist levels;
  /// One for each file or level that could not be loaded.
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  /// The file that each level came from, by the level's name.
  std::map<std::string, std::filesystem::path> files;
  /// For the next scan, which parses only what has changed since.
  std::map<std::filesystem::path, std::shared_ptr<const ScannedFile>> scanned;
};

enum class Subfolders : bool { left_out, included };

/// Loads every level in a file or folder, passing over tilesets and other files. A level that is
/// broken now but was in `previous` keeps that version. Throws LevelError if no level is left.
LevelScan scan_levels(const std::filesystem::path& file_or_folder, const SettingChanges& settings,
                      const LevelScan& previous = {}, const SettingChanges& defaults = {},
                      Subfolders subfolders = Subfolders::left_out);

}  // namespace seamless::importer
