#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <seamless/sim/level.hpp>

#include "sim/core/shape.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::sim {
namespace {

constexpr std::array<std::string_view, 24> role_names = {
    "solid",      "one_way", "ice",      "bounce",          "conveyor",  "ladder", "hazard",
    "checkpoint", "goal",    "teleport", "moving_platform", "crate",     "spawn",  "decoration",
    "pickup",     "switch",  "gate",     "crumble",         "breakable", "wind",   "ball",
    "free_body",  "hinge",   "tether"};
static_assert(role_names.size() == static_cast<std::size_t>(Role::tether) + 1);

/// `a * b` modulo `modulus`, without the rounding of the product, which grows with it.
double product_modulo(double a, double b, double modulus) {
  const double product = a * b;
  const double rounded_off = std::fma(a, b, -product);
  const double remainder = std::fmod(product, modulus) + rounded_off;
  return remainder - modulus * std::floor(remainder / modulus);
}

}  // namespace

std::string_view name(Role role) {
  const auto number = static_cast<std::size_t>(role);
  return number < role_names.size() ? role_names[number] : "unknown";
}

std::optional<Role> role_named(std::string_view name) {
  const std::size_t index = std::ranges::find(role_names, name) - role_names.begin();
  if (index == role_names.size()) return std::nullopt;
  return static_cast<Role>(index);
}

const ObjectProperty* LevelObject::property(std::string_view property_name) const {
  const auto found = std::ranges::find(properties, property_name, &ObjectProperty::name);
  return found != properties.end() ? &*found : nullptr;
}

float Platform::angle_at(double tick, int tick_rate) const {
  if (spin == 0) return 0;
  return static_cast<float>(product_modulo(tick, spin, 2 * std::numbers::pi * tick_rate) /
                            tick_rate);
}

Polygon Platform::shape_at(const Polygon& shape, double tick, int tick_rate) const {
  return placed(shape, pivot, angle_at(tick, tick_rate), offset_at(tick, tick_rate));
}

Vec2 Platform::offset_at(double tick, int tick_rate) const {
  if (path.size() < 2) return {};
  const std::size_t legs = loops ? path.size() : path.size() - 1;
  const auto leg = [this](std::size_t from) {
    return path[from + 1 < path.size() ? from + 1 : 0] - path[from];
  };
  double path_length = 0;
  for (std::size_t from = 0; from < legs; ++from) path_length += length(leg(from));
  if (path_length == 0) return {};

  const double cycle = loops ? path_length : 2 * path_length;
  double distance = product_modulo(tick, speed, cycle * tick_rate) / tick_rate;
  if (distance > path_length) distance = cycle - distance;
  for (std::size_t from = 0; from < legs; ++from) {
    const double leg_length = length(leg(from));
    if (leg_length > 0 && distance < leg_length) {
      return path[from] + leg(from) * static_cast<float>(distance / leg_length);
    }
    distance -= leg_length;
  }
  return loops ? path.front() : path.back();
}

}  // namespace seamless::sim
