#include "uploads/limits.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/core.h>

#include <seamless/importer/import.hpp>

namespace seamless::server::uploads {
namespace {

void check_count(std::size_t count, std::size_t most, std::string_view what) {
  if (count <= most) return;
  throw sim::LevelError(
      fmt::format("it has {} {}, and an upload may have {}; use fewer", count, what, most));
}

template <typename Parts>
std::size_t shapes_in(const Parts& parts) {
  std::size_t count = 0;
  for (const auto& part : parts) count += part.shapes.size();
  return count;
}

/// How things move is the designer's to choose. What a room sends and how it is solved are not.
bool may_be_set(std::string_view key) {
  return (key.starts_with("player.") && key != "player.rigid") || key == "physics.gravity" ||
         key.starts_with("physics.crate_");
}

}  // namespace

void check_contents(const sim::Level& level) {
  check_count(std::ceil(std::max(level.size.x, level.size.y)), 2000, "metres on a side");
  check_count(level.terrain.size() + shapes_in(level.zones) + shapes_in(level.devices), 50'000,
              "shapes that stand still");
  check_count(level.platforms.size() + level.moving_hazards.size(), 256,
              "moving platforms and hazards");
  check_count(shapes_in(level.platforms) + shapes_in(level.moving_hazards), 2048,
              "shapes that move");
  check_count(level.crates.size(), 128, "crates, balls and free bodies");
  check_count(level.joints.size(), 128, "hinges and tethers");
  check_count(level.devices.size(), 2048, "pickups, switches, gates and other devices");
  check_count(level.objects.size(), 10'000, "objects");
  for (const sim::SettingChange& change : level.settings) {
    if (may_be_set(change.key)) continue;
    throw sim::LevelError(
        fmt::format("an upload may not set {}; remove it from the override file", change.key));
  }
}

void check_bytes(const sim::CompiledLevel& level) {
  check_count((level.bytes.size() + level.secrets.size()) >> 10U, 4096,
              "KiB of shapes, tiles and properties");
  check_count(importer::download_size(level) >> 10U, 512, "KiB for each player to download");
}

}  // namespace seamless::server::uploads
