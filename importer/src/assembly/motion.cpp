#include "assembly/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr float default_speed_m_s = 3;
constexpr float default_bounce_m_s = 25;
constexpr float default_conveyor_m_s = 4;

bool asks_for(const Feature& feature, std::string_view key) {
  const Property* property = feature.find(key);
  return property != nullptr && to_number(property->value) != 0 &&
         property->type != Property::Type::boolean;
}

void follow(const Outline& path, const Frame& frame, Platform& platform) {
  if (path.points.size() < 2) refuse("its path must be a polyline or a polygon");
  if (path.points.size() > level_limit::path_points) {
    refuse("its path has {} points, and the limit is {}", path.points.size(),
           level_limit::path_points);
  }
  for (const Point point : std::span(path.points).subspan(1)) {
    platform.path.push_back(to_vector(frame.vector(point - path.points.front())));
  }
  platform.loops = path.kind == Outline::Kind::area || platform.path.back() == Vec2{};
}

/// The Arcade library's convention: a platform starts off at `change_x` or `change_y` pixels a
/// frame, and turns where its edge meets a boundary, in pixels from the map's bottom-left corner.
/// Returns the speed, or nothing if the platform has no such properties.
std::optional<double> patrol(const Feature& feature, const Frame& frame, Platform& platform) {
  constexpr double frames_per_second = 60;
  const bool is_level = feature.number("changex").value_or(0) != 0;
  const double change = feature.number(is_level ? "changex" : "changey").value_or(0);
  const auto low = feature.number(is_level ? "boundaryleft" : "boundarybottom");
  const auto high = feature.number(is_level ? "boundaryright" : "boundarytop");
  if (change == 0 || !low || !high) return std::nullopt;

  const Box box = bounds(platform.shapes);
  const Point axis = is_level ? Point{1, 0} : Point{0, 1};
  const double back = *low / frame.pixels_per_metre - (is_level ? box.min.x : box.min.y);
  const double forth = *high / frame.pixels_per_metre - (is_level ? box.max.x : box.max.y);
  platform.path.push_back(to_vector(axis * (change > 0 ? forth : back)));
  platform.path.push_back(to_vector(axis * (change > 0 ? back : forth)));
  platform.loops = true;
  return std::abs(change) * frames_per_second / frame.pixels_per_metre;
}

double cycle_length(const Platform& platform) {
  double total = 0;
  for (std::size_t to = 1; to < platform.path.size(); ++to) {
    total += sim::length(platform.path[to] - platform.path[to - 1]);
  }
  return platform.loops ? total + sim::length(platform.path.back()) : 2 * total;
}

float checked_speed(double speed) {
  if (!(std::abs(speed) <= level_limit::speed_m_s)) {
    refuse("its speed is {:g} m/s, and the limit is {} m/s", speed, level_limit::speed_m_s);
  }
  return static_cast<float>(speed);
}

}  // namespace

bool has_motion(const Feature& feature) {
  return std::ranges::any_of(std::array{"dx", "dy", "path", "spin", "changex", "changey"},
                             [&](const char* key) { return asks_for(feature, key); });
}

bool spins(const Feature& feature) { return feature.is_stated() && asks_for(feature, "spin"); }

Platform make_platform(const Feature& feature, const Thing* path, const Frame& frame) {
  Platform platform{.shapes = feature.shapes, .path = {{}}};
  const Property* one_way = feature.find("oneway");
  platform.one_way = one_way != nullptr && to_boolean(one_way->value) == true;

  std::optional<double> speed = feature.number("speed");
  const Point shift{feature.number("dx").value_or(0), feature.number("dy").value_or(0)};
  if (path != nullptr) {
    follow(path->frame, frame, platform);
  } else if (shift != Point{}) {
    platform.path.push_back(to_vector(frame.vector(shift)));
  } else if (const std::optional<double> patrol_speed = patrol(feature, frame, platform)) {
    speed = patrol_speed;
  }
  for (const Vec2 offset : platform.path) {
    if (sim::length(offset) > level_limit::side_m) refuse("it travels over the limit of 8 km");
  }

  // With both, the one that goes with the kind of way counts.
  const std::optional<double> period = feature.number("period");
  if (period && (path == nullptr || !speed)) {
    if (*period <= 0) refuse("its period is {:g}, but must be above 0 seconds", *period);
    speed = cycle_length(platform) / *period;
  }
  if (speed && *speed < 0) refuse("its speed is {:g}, but cannot be negative", *speed);
  platform.speed = checked_speed(speed.value_or(default_speed_m_s));
  if (spins(feature)) {
    platform.spin = read_spin(feature);
    platform.pivot = feature.centre;
  }
  if (rim_speed(platform) > level_limit::speed_m_s) {
    refuse("its spin takes a corner round at {:.0f} m/s, and the limit is {} m/s",
           rim_speed(platform), level_limit::speed_m_s);
  }
  return platform;
}

float read_surface_speed(const Feature& feature, Role surface) {
  if (!has_speed(surface)) return 0;
  const float fallback = surface == Role::bounce ? default_bounce_m_s : default_conveyor_m_s;
  return checked_speed(feature.number("speed").value_or(fallback));
}

float read_spin(const Feature& feature) {
  const double most = std::floor(level_limit::spin_rad_s / to_radians(1));
  return to_radians(feature.number_within("spin", -most, most, "degrees a second").value_or(0));
}

}  // namespace seamless::importer
