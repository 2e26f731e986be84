#include "drawing/composer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <seamless/client/internal/blend.hpp>

#include "drawing/easing.hpp"
#include "sim/core/launches.hpp"
#include "sim/core/shape.hpp"

namespace seamless::client {
namespace {

/// An error shrinks to a third in this time.
constexpr float error_decay_s = 0.08F;
/// In metres and radians together. Below it, an error is forgotten.
constexpr float least_visible_error = 1e-4F;
/// The least time that a body takes between the past and the present.
constexpr float easing_s = 0.15F;

/// A body is wholly in the present within the first gap from the player, and not beyond the second.
constexpr float present_within_m = 0.75F;
constexpr float past_beyond_m = 3;

/// Such a body is drawn from the prediction alone, from its first frame to its last.
bool is_own(const Present& present, sim::BodyId id) {
  return id == present.player || (present.has_abilities && sim::is_launched_by(present.player, id));
}

void insert_by_id(std::vector<sim::Body>& bodies, const sim::Body& body) {
  bodies.insert(std::ranges::lower_bound(bodies, body.id, {}, &sim::Body::id), body);
}

}  // namespace

Composer::Composer(sim::SharedLevel level, int tick_rate, const sim::SharedClasses& classes)
    : level_(std::move(level)),
      classes_(classes ? classes : level_->classes),
      tick_rate_(tick_rate),
      clock_(tick_rate),
      interpolator_(tick_rate),
      carrier_(level_->level.platforms, tick_rate) {}

void Composer::on_snapshot(const Snapshot& snapshot, protocol::Time now) {
  clock_.on_snapshot(snapshot.frame.tick, now);
  interpolator_.add(snapshot.frame, snapshot.complete);
}

void Composer::smooth(std::span<const Correction> corrections) {
  for (const Correction& correction : corrections) {
    auto error = std::ranges::lower_bound(errors_, correction.body, {}, &Error::id);
    if (error == errors_.end() || error->id != correction.body) {
      error = errors_.insert(error, {correction.body});
    }
    error->position -= correction.moved;
    error->angle -= correction.turned;
    if (correction.warped) errors_.erase(error);
  }
}

void Composer::compose(protocol::Time now, const std::optional<Present>& present,
                       Picture& picture) {
  const auto elapsed_s = static_cast<float>(protocol::to_seconds(now - composed_.value_or(now)));
  composed_ = now;
  fade_errors(elapsed_s);

  std::vector<sim::Body>& bodies = picture.bodies;
  picture.past_tick = clock_.advance(now);
  picture.tick = present ? present->tick : picture.past_tick;
  picture.interpolation_delay = clock_.delay();
  interpolator_.sample(picture.past_tick, bodies);
  const auto player = present ? predicted(*present, present->player) : std::nullopt;
  std::erase_if(bodies, [&](sim::Body& body) {
    return !classes_->describe(body) || (player && is_own(*present, body.id));
  });
  if (!player) return;

  const float most_change = elapsed_s / easing_s;
  const auto lead_s = static_cast<float>((picture.tick - picture.past_tick) / tick_rate_);
  match_easings(bodies);
  ease_presences(bodies, *present, *player, most_change);
  carrier_.set_times(picture.past_tick, picture.tick);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    sim::Body& body = bodies[index];
    Easing& easing = easings_[index];
    // A platform must not pull a body off its joint, nor move one that it cannot touch.
    const bool can_ride = body.motion == sim::Motion::controlled ||
                          (body.motion == sim::Motion::free && group_of(body).empty());
    if (can_ride) carrier_.carry(body, easing.ride, most_change);
    if (easing.presence > 0) {
      body = blend(body, predicted(*present, body.id).value(), easing.presence, lead_s);
    }
  }
  insert_by_id(bodies, *player);
  add_launched(*present, bodies);
}

void Composer::add_launched(const Present& present, std::vector<sim::Body>& bodies) const {
  for (const sim::Thing& after : present.after) {
    if (after.is_player() || !is_own(present, after.id)) continue;
    std::optional<sim::Body> body = predicted(present, after.id);
    if (!body || body->generation != after.generation) {
      // The coming tick launches it, and it shows in the frame of its button.
      body = after;
      body->position -= after.velocity * ((1 - present.share) / static_cast<float>(tick_rate_));
    }
    insert_by_id(bodies, *body);
  }
}

void Composer::fade_errors(float elapsed_s) {
  const float kept = std::exp(-elapsed_s / error_decay_s);
  for (Error& error : errors_) {
    error.position = error.position * kept;
    error.angle *= kept;
  }
  std::erase_if(errors_, [](const Error& error) {
    return sim::length(error.position) + std::abs(error.angle) < least_visible_error;
  });
}

void Composer::match_easings(std::span<const sim::Body> bodies) {
  std::swap(easings_, earlier_easings_);
  easings_.clear();
  for (const sim::Body& body : bodies) {
    const Easing* earlier = find_body(earlier_easings_, body.id);
    const bool is_known = earlier != nullptr && earlier->generation == body.generation;
    easings_.push_back(is_known ? *earlier : Easing{body.id, body.generation});
  }
}

std::optional<sim::Body> Composer::predicted(const Present& present, sim::BodyId id) const {
  const sim::Thing* before = find_body(present.before, id);
  if (before == nullptr) return std::nullopt;
  sim::Body body = *before;
  if (const sim::Thing* after = find_body(present.after, id)) {
    body = blend(*before, *after, present.share, 1.0F / static_cast<float>(tick_rate_));
    // A turn or a jump shows in the frame of its button too.
    body.flags = after->flags;
  }
  if (const Error* error = find_body(errors_, id)) {
    body.position += error->position;
    body.angle += error->angle;
  }
  return body;
}

std::optional<float> Composer::wanted_presence(const sim::Body& body, const Present& present,
                                               const sim::Body& player) const {
  if (body.is_player() && !present.players_collide) return std::nullopt;
  const auto now = predicted(present, body.id);
  if (!now || !is_continuous(body, *now)) return std::nullopt;
  return closeness(gap_between(bounds_of(*now), bounds_of(player)), present_within_m,
                   past_beyond_m);
}

std::span<const sim::BodyId> Composer::group_of(const sim::Body& body) const {
  // A later thing with the id of one of the level's has none of its joints.
  return body.generation == 0 ? level_->devices.group_of(body.id) : std::span<const sim::BodyId>();
}

/// A body with no joint is a group of one. A group comes as far as its nearest member should, and
/// stays in the past if any must.
void Composer::ease_presences(std::span<const sim::Body> bodies, const Present& present,
                              const sim::Body& player, float most_change) {
  for (const sim::Body& body : bodies) {
    const std::span<const sim::BodyId> group = group_of(body);
    const std::span<const sim::BodyId> ids = group.empty() ? std::span(&body.id, 1) : group;
    const auto drawn = [&](sim::BodyId id) {
      const sim::Body* member = find_body(bodies, id);
      return member != nullptr && member->generation == body.generation ? member : nullptr;
    };
    // The first member decides for all.
    if (*std::ranges::find_if(ids, drawn) != body.id) continue;

    std::optional<float> target = 0.0F;
    for (const sim::BodyId id : ids) {
      const sim::Body* member = drawn(id);
      if (member == nullptr || !target) continue;
      const std::optional<float> wanted = wanted_presence(*member, present, player);
      target = wanted ? std::max(target, wanted) : std::nullopt;
    }
    float presence = target ? find_body(easings_, body.id)->presence : 0;
    approach(presence, target.value_or(0), most_change);
    for (const sim::BodyId id : ids) {
      if (drawn(id) != nullptr) find_body(easings_, id)->presence = presence;
    }
  }
}

}  // namespace seamless::client
