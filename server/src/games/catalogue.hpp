#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <seamless/importer/import.hpp>

#include "config/serve_options.hpp"

namespace seamless::server {

/// What came of loading.
struct Findings {
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

/// The games that a server offers, and the files that each was loaded from.
class Catalogue {
 public:
  struct Entry {
    SharedGame game;
    /// Empty for a mode in C++.
    std::filesystem::path folder;
    std::filesystem::path levels;
    importer::LevelScan scan;
    /// Nobody has asked for this mode, so its levels' faults are not worth a word.
    bool is_extra = false;
    /// Some of it is from before the last reload.
    bool is_stale = false;
  };

  /// Loads the games of `options`, and then `modes`. Throws for the first that cannot be played.
  Catalogue(const ServeOptions& options, const std::vector<sim::Mode>& modes);

  /// Loads them again, with only those levels that have changed. What fails keeps its old version.
  void reload(const sim::SettingChanges& settings);

  const std::vector<Entry>& entries() const { return entries_; }
  Games games() const;
  /// Of the last load.
  const Findings& findings() const { return findings_; }

 private:
  /// `mode` is null for a folder.
  void load(Entry& entry, const sim::Mode* mode, const sim::SettingChanges& settings);
  sim::SettingChanges settings_for(const sim::Mode& mode, sim::SettingChanges settings);

  std::filesystem::path default_levels_;
  importer::Subfolders subfolders_;
  bool has_room_size_;
  std::vector<std::string> names_;
  /// The default game's, as they were at the start.
  std::optional<sim::Settings> rates_;
  std::vector<Entry> entries_;
  Findings findings_;
};

}  // namespace seamless::server
