#pragma once

#include <span>
#include <string>

#include <seamless/importer/sim_names.hpp>

namespace seamless::importer {

/// An SVG picture of the level in colours by role, with a legend. `path` is drawn over it as a
/// line, which breaks at each point that is not finite, as for a teleport or a respawn.
std::string level_svg(const Level& level, std::span<const Vec2> path = {});

}  // namespace seamless::importer
