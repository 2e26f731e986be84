#include "drawing/platform_carrier.hpp"

#include <cmath>

#include "drawing/easing.hpp"
#include "sim/core/shape.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::client {
namespace {

/// A body is wholly carried within the first gap from its feet, and not beyond the second.
constexpr float carried_within_m = 0.1F;
constexpr float free_beyond_m = 2;

bool is_airborne(const sim::Body& body) {
  return body.motion == sim::Motion::controlled ? !body.has(sim::body_flag::grounded)
                                                : std::abs(body.velocity.y) > 0.5F;
}

}  // namespace

PlatformCarrier::PlatformCarrier(std::span<const sim::Platform> platforms, int tick_rate)
    : platforms_(platforms), tick_rate_(tick_rate) {
  for (const sim::Platform& platform : platforms) travels_.push_back({bounds(platform.shapes)});
}

void PlatformCarrier::set_times(double past_tick, double present_tick) {
  const auto seconds = static_cast<float>((present_tick - past_tick) / tick_rate_);
  for (std::size_t index = 0; index < platforms_.size(); ++index) {
    const sim::Platform& platform = platforms_[index];
    const sim::Vec2 offset = platform.offset_at(past_tick, tick_rate_);
    Travel& travel = travels_[index];
    travel.pivot = platform.pivot + offset;
    travel.unturn = sim::direction_of(-platform.angle_at(past_tick, tick_rate_));
    travel.moved = platform.offset_at(present_tick, tick_rate_) - offset;
    travel.turned = platform.spin * seconds;
  }
}

sim::Box PlatformCarrier::in_frame_of(std::uint32_t platform, const sim::Box& box) const {
  const Travel& travel = travels_[platform];
  const auto place = [&](sim::Vec2 point) {
    const sim::Vec2 placed =
        platforms_[platform].pivot + sim::rotated(point - travel.pivot, travel.unturn);
    return sim::Box{placed, placed};
  };
  return enclose(place(box.min), place(box.max));
}

void PlatformCarrier::carry(sim::Body& body, Ride& ride, float most_change) const {
  if (platforms_.empty()) return;
  const sim::Box box = bounds_of(body);
  const sim::Box feet{box.min, {box.max.x, box.min.y}};
  std::uint32_t nearest = 0;
  float gap = sim::infinity;
  for (std::uint32_t index = 0; index < platforms_.size(); ++index) {
    const float its_gap = gap_between(in_frame_of(index, feet), travels_[index].bounds);
    if (its_gap >= gap) continue;
    nearest = index;
    gap = its_gap;
  }

  // Any side of a spinning platform may be up.
  const bool is_above = platforms_[nearest].spin != 0 ||
                        in_frame_of(nearest, feet).min.y > travels_[nearest].bounds.centre().y;
  float target = gap <= carried_within_m && is_above ? 1 : 0;
  // In the air it takes on the platform's time by degrees, so that it lands on it as drawn.
  if (is_airborne(body)) target = closeness(gap, carried_within_m, free_beyond_m);
  if (ride.share == 0) ride.platform = nearest;
  approach(ride.share, ride.platform == nearest ? target : 0, most_change);
  if (ride.share == 0) return;

  // What stays upright is carried by its feet, and anything else turns with the platform.
  const Travel& travel = travels_[ride.platform];
  const bool upright = body.motion == sim::Motion::controlled;
  const sim::Vec2 arm = (upright ? feet.centre() : body.position) - travel.pivot;
  const float turned = travel.turned * ride.share;
  body.position += travel.moved * ride.share + sim::rotated(arm, sim::direction_of(turned)) - arm;
  if (!upright) body.angle += turned;
}

}  // namespace seamless::client
