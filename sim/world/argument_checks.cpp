#include "sim/world/argument_checks.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sim/level/validate.hpp"

namespace seamless::sim {

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

bool within(Vec2 vector, float limit) {
  return std::abs(vector.x) <= limit && std::abs(vector.y) <= limit;
}

bool is_velocity(Vec2 velocity) { return within(velocity, 1e6F); }

void check_position(Vec2 position) {
  require(within(position, 2 * level_limit::coordinate_m),
          "a position must be a number within 32 km of the origin");
}

void check_velocity(Vec2 velocity) {
  require(is_velocity(velocity), "a velocity must be a number of at most 1,000,000 m/s");
}

void check_spin(float spin) {
  require(std::abs(spin) <= 1000, "a spin must be a number of at most 1000 radians a second");
}

void check_body(const Body& body) {
  check_position(body.position);
  check_velocity(body.velocity);
  require(body.id < max_things, "a body's id must be below 8192");
  require(std::abs(body.angle) <= 1000, "an angle must be a number of at most 1000 radians");
  check_spin(body.spin);
  require(body.shape != ShapeKind::circle || body.size.x == body.size.y,
          "a circle must be as high as it is wide");
  // The leeway is for a snapshot's rounding.
  require(within(body.size, level_limit::largest_crate_m) &&
              std::min(body.size.x, body.size.y) >= 0.9F * level_limit::smallest_crate_m,
          "a body's sides must be between 0.05 and 100 m");
}

const Settings& checked(const Settings& settings) {
  try {
    validate(settings);
  } catch (const SettingError& error) {
    throw std::invalid_argument(error.what());
  }
  return settings;
}

}  // namespace seamless::sim
