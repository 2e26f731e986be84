#include "drawing/composer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <seamless/client/internal/blend.hpp>

namespace seamless::client {
namespace {

/// An error shrinks to a third in this time. One that is too large to pass for motion is cut.
constexpr float error_decay_s = 0.08F;
constexpr float max_smoothed_error_m = 4;
/// The least time that a body takes between the past and the present.
constexpr float easing_s = 0.15F;

/// A body is wholly in the present within the first gap from the player, and not beyond the second.
constexpr float present_within_m = 0.75F;
constexpr float past_beyond_m = 3;
/// The same for being carried, by the gap between a body's feet and a platform.
constexpr float carried_within_m = 0.1F;
constexpr float free_beyond_m = 2;

float gap_between(const sim::Box& a, const sim::Box& b) {
  return sim::length({std::max({a.min.x - b.max.x, b.min.x - a.max.x, 0.0F}),
                      std::max({a.min.y - b.max.y, b.min.y - a.max.y, 0.0F})});
}

sim::Box box_of(const sim::Body& body) { return sim::Box::around(body.position, body.size); }

/// 1 up to `near`, falling to 0 at `far`.
float closeness(float gap, float near, float far) {
  return std::clamp((far - gap) / (far - near), 0.0F, 1.0F);
}

void approach(float& value, float target, float most_change) {
  value += std::clamp(target - value, -most_change, most_change);
}

}  // namespace

Composer::Composer(sim::SharedLevel level, int tick_rate)
    : level_(std::move(level)),
      tick_rate_(tick_rate),
      clock_(tick_rate),
      interpolator_(tick_rate),
      easings_(sim::max_bodies) {}

void Composer::on_snapshot(const Snapshot& snapshot, protocol::Time now) {
  clock_.on_snapshot(snapshot.frame.tick, now);
  interpolator_.add(snapshot.frame, snapshot.complete);
}

void Composer::smooth(std::span<const Correction> corrections) {
  for (const Correction& correction : corrections) {
    Easing& easing = easings_.at(correction.body);
    easing.error -= correction.moved;
    easing.angle_error -= correction.turned;
    if (correction.warped || sim::length(easing.error) > max_smoothed_error_m) {
      easing.error = {};
      easing.angle_error = 0;
    }
  }
}

void Composer::compose(protocol::Time now, const std::optional<Present>& present,
                       Picture& picture) {
  const auto elapsed_s = static_cast<float>(protocol::to_seconds(now - composed_.value_or(now)));
  composed_ = now;
  const float kept = std::exp(-elapsed_s / error_decay_s);
  for (Easing& easing : easings_) {
    // Cut off, since decay would end in subnormal numbers, which are slow.
    const bool visible = sim::length(easing.error) + std::abs(easing.angle_error) > 1e-4F;
    easing.error = visible ? easing.error * kept : sim::Vec2{};
    easing.angle_error = visible ? easing.angle_error * kept : 0;
  }

  const double past_tick = clock_.advance(now);
  interpolator_.sample(past_tick, picture.bodies);
  picture.interpolation_delay = clock_.delay();
  picture.tick = present ? present->tick : past_tick;
  const auto player = present ? predicted(*present, present->player) : std::nullopt;
  if (!player) return;

  place_platforms(past_tick, present->tick);
  std::erase_if(picture.bodies, [&](const sim::Body& body) { return body.id == player->id; });
  for (sim::Body& body : picture.bodies) {
    carry(body, elapsed_s / easing_s);
    bring_forward(body, *present, *player, elapsed_s / easing_s);
  }
  picture.bodies.insert(std::ranges::lower_bound(picture.bodies, player->id, {}, &sim::Body::id),
                        *player);
}

std::optional<sim::Body> Composer::predicted(const Present& present, sim::BodyId id) const {
  const sim::Thing* before = find_body(present.before, id);
  if (before == nullptr) return std::nullopt;
  const sim::Thing* after = find_body(present.after, id);
  if (after == nullptr) after = before;
  sim::Body body = blend(*before, *after, present.share);
  // A turn or a jump shows in the frame of its button too.
  body.flags = after->flags;
  body.position += easings_[id].error;
  body.angle += easings_[id].angle_error;
  return body;
}

void Composer::place_platforms(double past_tick, double present_tick) {
  platforms_.clear();
  for (const sim::Platform& platform : level_->level.platforms) {
    const sim::Vec2 then = platform.offset_at(past_tick, tick_rate_);
    platforms_.push_back({sim::bounds(platform.shapes).moved(then),
                          platform.offset_at(present_tick, tick_rate_) - then});
  }
}

void Composer::carry(sim::Body& body, float most_change) {
  if (platforms_.empty()) return;
  const sim::Box box = box_of(body);
  const sim::Box feet{box.min, {box.max.x, box.min.y}};
  const auto gap_to = [&](const PastPlatform& each) { return gap_between(feet, each.bounds); };
  const auto nearest = std::ranges::min_element(platforms_, {}, gap_to);
  const float gap = gap_to(*nearest);

  // In the air it takes on the platform's time by degrees, so that it lands on it as drawn.
  const bool airborne =
      body.is_player() ? !body.has(sim::body_flag::grounded) : std::abs(body.velocity.y) > 0.5F;
  const bool standing_on_it = gap <= carried_within_m && feet.min.y > nearest->bounds.centre().y;
  float target = standing_on_it ? 1 : 0;
  if (airborne) target = closeness(gap, carried_within_m, free_beyond_m);

  Easing& easing = easings_.at(body.id);
  const auto platform = static_cast<std::uint32_t>(nearest - platforms_.begin());
  if (easing.carried == 0) easing.platform = platform;
  approach(easing.carried, easing.platform == platform ? target : 0, most_change);
  body.position += platforms_[easing.platform].travel_since * easing.carried;
}

void Composer::bring_forward(sim::Body& body, const Present& present, const sim::Body& player,
                             float most_change) {
  float& presence = easings_.at(body.id).presence;
  const auto now = predicted(present, body.id);
  if (!now || now->warps != body.warps || (body.is_player() && !present.players_collide)) {
    presence = 0;
    return;
  }
  const float gap = gap_between(box_of(*now), box_of(player));
  approach(presence, closeness(gap, present_within_m, past_beyond_m), most_change);
  body = blend(body, *now, presence);
}

}  // namespace seamless::client
