#include "rehearsal.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace seamless::navigation {
namespace {

/// A longer flight is carried on by another manoeuvre.
constexpr double longest_flight_s = 3;
constexpr float obstacle_range_m = 8;

}  // namespace

Rehearsal::Rehearsal(const Course& course, SharedClasses classes)
    : course_(course), world_(course.level(), course.settings(), 0, std::move(classes)) {
  while (!world_.bodies().empty()) world_.remove(world_.bodies().back().id);
}

Pose Rehearsal::appear_at(Vec2 feet) {
  world_.remove(0);
  world_.set_tick(0);
  world_.add_player(0);
  world_.teleport(0, feet + Vec2{0, course_.settings().player.height / 2 + 0.02F});
  return {0, *world_.find(0)};
}

void Rehearsal::set_obstacles(std::span<const Body> bodies, Vec2 centre) {
  const ClassCatalogue& classes = *world_.classes();
  const auto can_block = [&](const Body& body) {
    return !body.is_player() && body.class_id < classes.all().size() &&
           !classes[body.class_id].sensor && classes[body.class_id].motion != Motion::controlled;
  };
  std::set<BodyId> wanted;
  for (const Body& body : bodies) {
    if (length(body.position - centre) >= obstacle_range_m) continue;
    wanted.insert(body.id);
    // Half of a rope bridge would fall.
    for (const BodyId tied : course_.level()->devices.group_of(body.id)) wanted.insert(tied);
  }
  const std::vector<Thing> earlier = std::exchange(obstacles_, {});
  for (const Body& body : bodies) {
    if (wanted.contains(body.id) && can_block(body)) obstacles_.push_back({body});
  }
  for (const Thing& old : earlier) {
    if (std::ranges::count(obstacles_, old.thing_id(), &Thing::thing_id) == 0)
      world_.remove(old.id);
  }
}

Attempt Rehearsal::perform(const Pose& start, const Manoeuvre& manoeuvre, int from_tick,
                           bool hold_jump) {
  Attempt attempt = begin(start);
  const Place origin = course_.place_of(start);
  const int last_tick = from_tick + std::max(course_.ticks(longest_flight_s), manoeuvre.patience);
  bool has_landed = false;
  for (int tick = from_tick; tick < last_tick;) {
    hold_jump = hold_jump && attempt.end.body.velocity.y > 0;
    Buttons buttons = manoeuvre.buttons_at(tick++) | (hold_jump ? button::jump : 0);
    // The next manoeuvre can only jump if this one has let go.
    if (has_landed) buttons &= ~button::jump;
    const bool launched = step(buttons, attempt);
    if (attempt.died || launched) break;
    if (tick < manoeuvre.shortest || footing_of(attempt.end.body) == Footing::air) continue;
    has_landed = true;
    if ((buttons & button::jump) != 0) continue;
    if (tick >= manoeuvre.patience || course_.place_of(attempt.end) != origin) break;
  }
  note_devices(attempt.end);
  return attempt;
}

Attempt Rehearsal::press(const Pose& start, std::span<const Buttons> buttons) {
  Attempt attempt = begin(start);
  for (const Buttons each : buttons) step(each, attempt);
  note_devices(attempt.end);
  return attempt;
}

Attempt Rehearsal::begin(const Pose& start) {
  world_.predict_for(start.body.id);
  world_.follow(fields_);
  unchanged_at_ = world_.fields().revision();
  for (const FieldChange& change : start.changes) world_.set_field(change.key, {change.number});
  world_.set_tick(start.tick);
  world_.restore(start.body);
  for (const Thing& obstacle : obstacles_) world_.restore(obstacle);
  return {.end = {start.tick, start.body}};
}

void Rehearsal::note_devices(Pose& pose) const {
  world_.fields().visit_since(unchanged_at_,
                              [&](std::uint64_t, FieldKey key, const FieldEntry& entry) {
                                pose.changes.push_back({key, entry.number});
                                return true;
                              });
  pose.open = course_.locks().open_in(world_.fields(), pose.tick, pose.body.id);
}

bool Rehearsal::step(Buttons buttons, Attempt& attempt) {
  const PlayerId player = attempt.end.body.id;
  world_.set_buttons(player, buttons);
  world_.step();
  ++steps_taken_;
  attempt.end = {world_.tick(), *world_.find(player)};
  attempt.buttons.push_back(buttons);
  attempt.path.push_back(attempt.end.body.position);

  bool launched = false;
  for (const Event& event : world_.events()) {
    if (event.body != player) continue;
    if (const auto leg = course_.leg_ended_by(event)) attempt.touched.push_back(*leg);
    launched |= event.type == EventType::bounce || event.type == EventType::teleported;
    // Being put out of a wall is no way to travel.
    attempt.died |= event.type == EventType::died || event.type == EventType::crushed ||
                    event.type == EventType::respawn || event.type == EventType::ejected;
  }
  return launched;
}

}  // namespace seamless::navigation
