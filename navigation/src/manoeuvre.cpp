#include "manoeuvre.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace seamless::navigation {
namespace {

using Hold = Manoeuvre::Hold;
using Uses = Manoeuvre::Uses;

constexpr Uses rest = Manoeuvre::at_rest;
constexpr Uses run = Manoeuvre::running_with;
constexpr Uses wall = Manoeuvre::on_wall;
constexpr Uses ladder = Manoeuvre::on_ladder;
constexpr Uses air = Manoeuvre::in_air;
constexpr Uses ground = rest | run | Manoeuvre::running_against;
constexpr Uses anywhere = ground | wall | ladder | air;

constexpr int most_air_jumps = 2;

class Repertoire {
 public:
  explicit Repertoire(const Course& course) : course_(course), player_(course.settings().player) {
    const float gravity = course.settings().physics.gravity;
    rise_s_ = gravity > 0 ? std::clamp(player_.jump_speed / gravity, 0.1F, 2.0F) : 2;
  }

  std::vector<Manoeuvre> list() {
    add_upright_moves();
    add_waiting_to_fall();
    for (const int heading : {-1, 1}) {
      heading_ = heading;
      ahead_ = heading < 0 ? button::left : button::right;
      back_ = heading < 0 ? button::right : button::left;
      add_steps();
      add_steering();
      if (player_.jump) add_jumps();
      if (player_.jump && player_.air_jumps > 0) add_air_jumps();
      if (player_.dash) add_dashes();
    }
    return list_;
  }

 private:
  /// In ticks, for a multiple of the time that a full jump rises.
  int rises(double count) const { return course_.ticks(count * rise_s_); }
  Hold full_jump() const { return {button::jump, 0, rises(1)}; }

  Manoeuvre& add(Uses uses, double effort_s, std::vector<Hold> holds) {
    const bool climbs = std::ranges::any_of(
        holds, [](const Hold& hold) { return (hold.buttons & button::up) != 0; });
    return list_.emplace_back(Manoeuvre{.holds = std::move(holds),
                                        .uses = uses,
                                        .heading = heading_,
                                        .needs_ladder = climbs,
                                        .effort = course_.ticks(effort_s)});
  }

  void add_upright_moves() {
    Manoeuvre& wait = add(anywhere, 0, {});
    wait.shortest = course_.ticks(0.1);
    wait.patience = course_.ticks(0.3);
    add(ground | ladder, 0.1, {full_jump()});
    if (player_.drop_through) {
      add(rest, 0.1, {{button::down | button::jump, 0, 2}}).shortest = course_.ticks(0.1);
    }
    if (!player_.climb) return;
    add(anywhere, 0, {{button::up}}).patience = course_.ticks(0.5);
    add(rest, 0.1, {full_jump(), {button::up, rises(0.8)}});
    Manoeuvre& descend = add(rest | ladder, 0, {{button::down}});
    descend.patience = course_.ticks(0.5);
    descend.needs_ladder = true;
  }

  void add_waiting_to_fall() {
    std::optional<float> longest_delay_s;
    for (const LevelDevice& device : course_.level()->level.devices) {
      if (device.role == Role::crumble)
        longest_delay_s = std::max(longest_delay_s.value_or(0), device.delay);
    }
    if (!longest_delay_s) return;
    Manoeuvre& wait = add(ground, 0, {});
    wait.patience = course_.ticks(*longest_delay_s + 0.1);
    wait.needs_crumble = true;
  }

  void add_steps() {
    add(anywhere, 0, {{ahead_}}).patience = course_.ticks(0.7);
    // Off a ledge: straight down, and back underneath it.
    add(rest | run, 0.03, {{ahead_, 0, course_.ticks(0.15)}}).shortest = course_.ticks(0.2);
    add(run | wall, 0.1, {{ahead_, 0, course_.ticks(0.15)}, {back_, course_.ticks(0.15)}})
        .shortest = course_.ticks(0.2);
    if (player_.climb) add(run | wall | air, 0.03, {{ahead_}, {button::up}});
  }

  void add_steering() {
    for (const double time : {0.3, 0.7, 1.2, 1.8, 2.5}) add(air, 0.03, {{ahead_, 0, rises(time)}});
    for (const double delay : {0.5, 1.1}) add(air, 0.03, {{ahead_, rises(delay)}});
  }

  void add_jumps() {
    const Hold hop{button::jump, 0, rises(0.25)};
    add(anywhere & ~air, 0.1, {full_jump(), {ahead_}});
    add(rest | run, 0.1, {full_jump(), {ahead_, 0, rises(0.6)}});
    add(rest | run | wall | ladder, 0.1, {full_jump(), {ahead_, 0, rises(1.1)}});
    add(run, 0.1, {full_jump(), {ahead_, 0, rises(1.6)}});
    add(rest | run | wall, 0.1, {hop, {ahead_}});
    add(run, 0.1, {hop, {ahead_, 0, rises(0.7)}});
    // Up first and then over, onto a ledge close by.
    add(rest, 0.1, {full_jump(), {ahead_, rises(0.6)}});
    add(rest, 0.1, {full_jump(), {ahead_, rises(0.6), rises(1.1)}});
    // Out and back, round an overhang.
    add(rest | run, 0.2, {full_jump(), {ahead_, 0, rises(0.45)}, {back_, rises(0.45)}});
    if (player_.climb) {
      add(rest | run | wall | ladder, 0.1, {full_jump(), {ahead_}, {button::up, rises(0.5)}});
    }
  }

  /// Each further jump begins at the top of the one before.
  void add_air_jumps() {
    std::vector<Hold> jumps{full_jump()};
    for (int count = 1; count <= std::min(player_.air_jumps, most_air_jumps); ++count) {
      const int from = count * (rises(1) + 1);
      jumps.push_back({button::jump, from, from + rises(1)});
      for (const int delay : {0, from}) {
        add(delay == 0 ? run : rest, 0.2 * count, jumps).holds.push_back({ahead_, delay});
      }
    }
  }

  /// A dash knocks other players off their feet, so it is kept for where nothing else will do.
  void add_dashes() {
    const auto dash = [this](double delay) {
      return Hold{button::dash, rises(delay), rises(delay) + 2};
    };
    add(run | wall | ladder, 1.5, {full_jump(), {ahead_}, dash(1)});
    add(run, 1.5, {full_jump(), {ahead_}, dash(1.8)});
    for (const double delay : {0.0, 1.0}) add(air, 1.5, {{ahead_}, dash(delay)});
    const std::vector<LevelDevice>& devices = course_.level()->level.devices;
    if (std::ranges::count(devices, Role::breakable, &LevelDevice::role) > 0) {
      add(ground, 0.5, {{ahead_}, dash(0)}).shortest = course_.ticks(player_.dash_time);
    }
  }

  const Course& course_;
  const PlayerSettings& player_;
  float rise_s_;
  int heading_ = 0;
  Buttons ahead_ = 0;
  Buttons back_ = 0;
  std::vector<Manoeuvre> list_;
};

}  // namespace

Buttons Manoeuvre::buttons_at(int tick) const {
  Buttons buttons = 0;
  for (const Hold& hold : holds) {
    if (tick >= hold.from && tick < hold.until) buttons |= hold.buttons;
  }
  return buttons;
}

bool Manoeuvre::suits(const Place& place, bool ladder_is_near) const {
  if ((needs_ladder && !ladder_is_near) || (needs_crumble && !place.on_crumble)) return false;
  Uses situation = place.pace * heading > 0 ? running_with : running_against;
  if (place.pace == 0) situation = at_rest;
  // A rider's pace is not part of its place.
  if (place.platform != Place::no_platform) situation = at_rest | running_with;
  if (place.footing == Footing::air) situation = in_air;
  if (place.footing == Footing::wall) situation = on_wall;
  if (place.footing == Footing::ladder) situation = on_ladder;
  return (uses & situation) != 0;
}

std::vector<Manoeuvre> manoeuvres_for(const Course& course) { return Repertoire(course).list(); }

}  // namespace seamless::navigation
