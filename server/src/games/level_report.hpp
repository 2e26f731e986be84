// What `check` and an upload's answer say of a level.
#pragma once

#include <cstddef>
#include <map>

#include <seamless/importer/import.hpp>

#include "service/json.hpp"

namespace seamless::server {

/// Terrain and decoration count in convex pieces.
std::map<sim::Role, std::size_t> count_roles(const sim::Level& level);

/// Those that the level was imported for.
sim::Settings settings_on(const sim::Level& level, const importer::ImportOptions& options);

Json level_report(const importer::ImportedLevel& imported);

}  // namespace seamless::server
