#pragma once

#include <cstdint>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::c_api {

/// One convex part of a level, wherever the level keeps it.
struct Shape {
  const sim::Polygon* polygon;
  sim::Role role;
  float speed = 0;
  std::uint32_t object = sim::no_object;
  /// These two are of the platform or moving hazard that it is part of.
  const sim::Platform* mover = nullptr;
  sim::BodyId id = sim::no_body;
};

/// From back to front, without the devices.
std::vector<Shape> shapes_of(const sim::Level& level);

}  // namespace seamless::c_api
