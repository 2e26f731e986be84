#include "sim/dynamics/step_roster.hpp"

#include <algorithm>

#include "sim/core/tolerances.hpp"
#include "sim/dynamics/contact.hpp"

namespace seamless::sim {
namespace {

/// A turn is long enough for Box2D's solver to settle, and the next starts this much further on.
constexpr Tick ticks_in_a_turn = 32;
constexpr std::size_t bodies_between_turns = 101;
/// In radians a second. A corner of a body that turns faster may swing into its neighbour.
constexpr float tumbling_spin = 0.5F;

std::size_t count_static_contacts(b2Body& body) {
  std::size_t count = 0;
  visit_contacts(body, [&count](const b2Contact&, const b2Body& other) {
    count += other.GetType() == b2_staticBody ? 1 : 0;
  });
  return count;
}

}  // namespace

StepRoster::StepRoster(FreeBodies& bodies, SceneryPager& pager, const ThingStore& things,
                       Scenery& scenery, const Settings& settings)
    : bodies_(bodies), pager_(pager), things_(things), scenery_(scenery), settings_(settings) {
  const std::size_t expected = scenery.level().crates.size();
  for (auto* ids : {&listed_, &moving_, &scratch_}) ids->reserve(expected);
  parts_.resize(max_players + expected);
}

StepRoster::Part& StepRoster::part_of(BodyId id) {
  if (id >= parts_.size()) parts_.resize(id + 1);
  return parts_[id];
}

void StepRoster::list(BodyId id, Part part) {
  Part& present = part_of(id);
  if (present == Part::none) listed_.push_back(id);
  present = std::max(present, part);
}

void StepRoster::list_near_character(const Box& area) {
  std::size_t count = 0;
  bodies_.visit_in(area, [&](BodyId id) {
    if (bodies_.class_of(things_[id]).sensor) return;
    if (++count <= step_limit::neighbours_of_a_character) list(id, Part::touched);
  });
}

/// Lists the bodies that are awake or have waited, and those that a platform is about to reach.
/// Returns the greatest speed among them and those platforms.
float StepRoster::list_restless() {
  float fastest = 0;
  const std::size_t first = listed_.size();
  const auto list_if_restless = [&](BodyId id) {
    const Thing* thing = things_.find(id);
    const b2Body* body = bodies_.body(id);
    const bool awake = body != nullptr && body->IsAwake();
    if (thing == nullptr || (!awake && thing->has(body_flag::grounded))) return;
    list(id, Part::listed);
    fastest = std::max(fastest, top_speed_of(*thing));
  };
  std::ranges::for_each(bodies_.loaded(), list_if_restless);
  std::ranges::for_each(waiting_, list_if_restless);
  if (!waiting_.empty() && listed_.size() > first) {
    const auto restless = std::span(listed_).subspan(first);
    const Tick start = scenery_.tick / ticks_in_a_turn * bodies_between_turns % restless.size();
    std::ranges::sort(restless);
    std::rotate(restless.begin(), restless.begin() + start, restless.end());
  }

  for (const FreeBodies::Watch watch : bodies_.watches()) {
    const Box& swept = scenery_.platform_pose(watch.platform).swept;
    if (!swept.overlaps(bodies_.bounds(watch.id).grown(paging_margin_m))) continue;
    list(watch.id, Part::listed);
    fastest = std::max(fastest, scenery_.platform_speed(watch.platform));
  }
  return fastest;
}

bool StepRoster::can_meet(const Body& a, const Body& b) const {
  const auto is_met_by = [this](const Body& one, const Body& other) {
    // A free sensor still lands on what does not give way.
    return bodies_.blocks(one, other.id) ||
           (one.motion == Motion::free && other.motion != Motion::free);
  };
  return (a.motion != Motion::fixed) && is_met_by(a, b) && is_met_by(b, a);
}

/// Lets a body move unless too much is near it. Returns how much of the limit that has used.
std::size_t StepRoster::admit(BodyId id, Needs& needs) {
  // Any body may be hit, and then go as fast as what hit it.
  const float dt = 1.0F / settings_.tick_rate;
  const Box reach = bodies_.bounds(id).grown(paging_margin_m + needs.fastest * dt);
  scratch_.clear();
  bodies_.visit_in(reach, [&](BodyId other) {
    if (other != id && can_meet(things_[id], things_[other])) scratch_.push_back(other);
  });
  constexpr std::size_t most = step_limit::neighbours_of_a_body;
  constexpr std::size_t cost_of_a_refusal = 8;
  if (scratch_.size() > most) return cost_of_a_refusal;
  const std::size_t neighbours = scratch_.size() + pager_.need(reach, most - scratch_.size());
  if (neighbours > most) return cost_of_a_refusal;

  for (const BodyId other : scratch_) list(other, Part::touched);
  part_of(id) = Part::moving;
  moving_.push_back(id);
  b2Body& body = bodies_.load_to_move(id);
  const Thing& thing = things_[id];
  bodies_.joints().visit_group(thing, [this](BodyId other) { list(other, Part::touched); });
  body.SetBullet(length(thing.velocity) * dt > std::min(thing.size.x, thing.size.y) / 4);
  needs.continuous = needs.continuous || body.IsBullet() || std::abs(thing.spin) > tumbling_spin ||
                     neighbours > count_static_contacts(body);
  return neighbours;
}

/// Removing a body from Box2D wakes its neighbours, which is why all were chosen beforehand.
void StepRoster::settle_the_rest() {
  waiting_.clear();
  for (const BodyId id : listed_) {
    if (part_of(id) == Part::moving) continue;
    waiting_.push_back(id);
    if (part_of(id) == Part::touched) bodies_.load_to_hold(id);
  }
  scratch_.assign(bodies_.loaded().begin(), bodies_.loaded().end());
  for (const BodyId id : scratch_) {
    if (part_of(id) <= Part::listed) bodies_.set_aside(id);
  }
}

StepRoster::Needs StepRoster::close(Needs needs) {
  needs.fastest = std::max(needs.fastest, list_restless());
  if (!listed_.empty()) needs.fastest += settings_.physics.gravity / settings_.tick_rate;
  needs.fastest = std::min(needs.fastest, 2 * max_speed_m_s);

  // The list grows meanwhile.
  std::size_t used = 0;
  for (std::size_t next = 0; next < listed_.size(); ++next) {
    if (used >= step_limit::neighbours || moving_.size() == step_limit::bodies) break;
    used += admit(listed_[next], needs);
  }
  settle_the_rest();
  return needs;
}

void StepRoster::reset() {
  for (const BodyId id : listed_) parts_[id] = Part::none;
  listed_.clear();
  moving_.clear();
}

}  // namespace seamless::sim
