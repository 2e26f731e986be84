#include "sim/level/validation_parts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/level/compiled_level.hpp"

namespace seamless::sim::validation {

void check_count(std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit) {
    throw LevelError(fmt::format("the level has {} {}; the limit is {}", count, things, limit));
  }
}

void Subject::require(bool condition, std::string_view otherwise) const {
  if (!condition) throw LevelError(fmt::format("{} {} {}", kind, index, otherwise));
}

void Subject::check_point(Vec2 point) const {
  require(in_reach(point), "has a position that is not a number within 16 km of the origin");
}

void Subject::check_shapes(std::span<const Polygon> shapes) const {
  require(!shapes.empty(), "has no shape");
  require(std::all_of(shapes.begin(), shapes.end(), is_sound),
          "has a shape that is not a convex, counter-clockwise polygon of 3 to 8 vertices, "
          "5 mm or more apart and within 16 km of the origin");
}

void Subject::check_speed(float speed) const {
  require(within(speed, level_limit::speed_m_s), "has a speed that is not within 100 m/s");
}

void Subject::check_name(std::string_view text) const {
  require(text == printable_name(text), "has text that is not printable UTF-8 within 255 bytes");
}

void Subject::check_spin(float spin) const {
  require(within(spin, level_limit::spin_rad_s),
          "has a spin that is not within 20 radians a second");
}

void Subject::check_angle(float angle) const {
  require(within(angle, 1000), "has an angle that is not within 1000 radians");
}

void Subject::check_object(std::uint32_t object) const {
  require(object == no_object || object < level.objects.size(),
          "names an object that the level lacks");
}

}  // namespace seamless::sim::validation
