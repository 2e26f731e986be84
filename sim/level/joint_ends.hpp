#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <seamless/sim/level.hpp>

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

/// Where one of the level's joints holds its first and its second body, as they stand in `bodies`,
/// which ascend by id. Empty if either is missing, or has given its id to a later thing.
std::optional<std::array<Vec2, 2>> joint_ends(const Level& level, const LevelJoint& joint,
                                              const auto& bodies) {
  const auto end_on = [&](BodyId id, Vec2 anchor) -> std::optional<Vec2> {
    if (id == no_body) return anchor;
    const auto body = std::ranges::lower_bound(bodies, id, {}, &Body::id);
    if (body == bodies.end() || body->thing_id() != ThingId{id, 0}) return std::nullopt;
    const Crate& drawn = level.crates[id - max_players];
    return body->position +
           rotated(anchor - drawn.position, direction_of(body->angle - drawn.angle));
  };
  const auto first = end_on(joint.first, joint.first_anchor);
  const auto second = end_on(joint.second, joint.second_anchor);
  if (!first || !second) return std::nullopt;
  return std::array{*first, *second};
}

}  // namespace seamless::sim
