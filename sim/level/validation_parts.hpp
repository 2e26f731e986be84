// What the checks of all parts of a level share.
#pragma once

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "sim/level/validate.hpp"

namespace seamless::sim::validation {

// All four are false for what is not a number.
inline bool between(float value, float least, float most) {
  return value >= least && value <= most;
}
inline bool within(float value, float limit) { return std::abs(value) <= limit; }
inline bool within(Vec2 point, float limit) {
  return within(point.x, limit) && within(point.y, limit);
}
inline bool in_reach(Vec2 point) { return within(point, level_limit::coordinate_m); }

void check_count(std::size_t count, std::size_t limit, std::string_view things);

/// One element of one of the level's lists, which errors name.
struct Subject {
  const Level& level;
  std::string_view kind;
  std::size_t index;

  void require(bool condition, std::string_view otherwise) const;
  void check_point(Vec2 point) const;
  void check_shapes(std::span<const Polygon> shapes) const;
  void check_speed(float speed) const;
  void check_spin(float spin) const;
  void check_angle(float angle) const;
  void check_name(std::string_view text) const;
  /// For an index into `Level::objects`, or `no_object`.
  void check_object(std::uint32_t object) const;
};

/// `kind` names one element, and takes an "s" for many.
template <typename Element, typename Check>
void check_each(const Level& level, const std::vector<Element>& elements, std::string_view kind,
                std::size_t limit, Check check) {
  check_count(elements.size(), limit, std::string(kind) + "s");
  for (std::size_t index = 0; index < elements.size(); ++index) {
    check(Subject{level, kind, index}, elements[index]);
  }
}

/// Platforms, moving hazards, devices, crates and joints.
void check_mechanics(const Level& level);
/// Objects and tile art.
void check_drawing(const Level& level);

}  // namespace seamless::sim::validation
