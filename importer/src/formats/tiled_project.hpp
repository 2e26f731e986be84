// The classes and enums of a .tiled-project. A map holds only what differs from their defaults.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "files/document.hpp"
#include "files/files.hpp"
#include "label.hpp"
#include "limits.hpp"

namespace seamless::importer {

class TiledProject {
 public:
  /// Reads the project beside the map, or else the nearest above it that lists the map's folder.
  /// A map needs none, so one that cannot be read gets a warning.
  TiledProject(Files& files, const std::filesystem::path& map_file, MemoryBudget& budget);

  /// Gives the label what Tiled shows for it: its class's defaults, and the names of enum values.
  /// `use` is "layer", "object" or "tile". What an object's `tile` sets beats those defaults.
  void complete(Label& label, const std::string& use, const Label* tile = nullptr);

  std::vector<std::string> warnings() const;

 private:
  struct Class {
    Properties members;
    /// Empty for any.
    std::set<std::string> uses;
  };
  struct Enum {
    std::vector<std::string> values;
    bool is_numbered = false;
    bool is_flags = false;

    std::string names_in(double number) const;
  };

  bool read_project(const std::filesystem::path& file, const std::filesystem::path& map_folder);
  void read_type(const Node& type);
  void read_object_types(const std::filesystem::path& project, const Node& reference);
  void add_defaults(Properties& properties, const Class& type);
  void complete_values(Properties& properties, std::size_t depth);

  Files& files_;
  MemoryBudget& budget_;
  std::map<std::string, Class> classes_;
  std::map<std::string, Enum> enums_;
  /// Those that the map uses and that it cannot be read whole without.
  std::set<std::string> unknown_types_;
  std::vector<std::string> warnings_;
};

}  // namespace seamless::importer
