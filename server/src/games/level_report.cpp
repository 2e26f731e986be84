#include "games/level_report.hpp"

#include <fmt/core.h>

#include "sim/level/validate.hpp"

namespace seamless::server {
namespace {

/// Without the digits that a float gains on becoming a double.
double shortest(float value) { return std::stod(fmt::format("{}", value)); }

}  // namespace

std::map<sim::Role, std::size_t> count_roles(const sim::Level& level) {
  using sim::Role;
  std::map<Role, std::size_t> counts;
  for (int role = 0; role <= static_cast<int>(Role::tether); ++role) {
    counts[static_cast<Role>(role)] = 0;
  }
  for (const sim::Piece& piece : level.terrain) ++counts[piece.role];
  for (const sim::Zone& zone : level.zones) ++counts[zone.role];
  counts[Role::moving_platform] = level.platforms.size();
  counts[Role::hazard] += level.moving_hazards.size();
  for (const sim::LevelDevice& device : level.devices) ++counts[device.role];
  for (const sim::LevelJoint& joint : level.joints) ++counts[joint.role];
  for (const sim::Crate& crate : level.crates) ++counts[role_of(crate)];
  counts[Role::spawn] = level.spawns.size();
  counts[Role::decoration] = level.decorations.size();
  return counts;
}

sim::Settings settings_on(const sim::Level& level, const importer::ImportOptions& options) {
  sim::Settings settings;
  for (const sim::SettingChanges* changes :
       {&options.defaults, &level.settings, &options.settings}) {
    settings = sim::with_changes(settings, *changes);
  }
  return settings;
}

Json level_report(const importer::ImportedLevel& imported) {
  const sim::Level& level = imported.compiled->level;
  Json report{{"name", level.name},
              {"width_m", shortest(level.size.x)},
              {"height_m", shortest(level.size.y)},
              {"layers", Json::array()}};
  for (const importer::LayerReport& layer : imported.layers) {
    report["layers"].push_back({{"name", layer.name},
                                {"cells", layer.cells},
                                {"role", name(layer.role)},
                                {"why", layer.why}});
  }
  for (const auto& [role, count] : count_roles(level)) report["counts"][name(role)] = count;
  report["objects"] = level.objects.size();
  report["format_version"] = imported.compiled->format_version;
  report["download_bytes"] = importer::download_size(*imported.compiled);
  report["warnings"] = imported.warnings;
  report["levels"] = imported.level_names;
  return report;
}

}  // namespace seamless::server
