#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/document.hpp"
#include "files/files.hpp"
#include "map.hpp"

namespace seamless::importer {

bool is_ldtk_project(const Node& root);

struct LdtkLevel {
  /// Its identifier, after its world's if another world has a level of the same name.
  std::string name;
  const Node* node;
};

/// The levels of all the project's worlds, in order.
std::vector<LdtkLevel> list_ldtk_levels(const Node& project);

/// Throws LevelError.
Map read_ldtk_level(const Node& project, const LdtkLevel& level, Files& files,
                    const std::filesystem::path& file);

}  // namespace seamless::importer
