// Reads any bytes as a level full of devices and joints, and then as all that rules and players may
// do in it. Every argument is in range, so the match has no excuse to fail.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "sim/level/device_index.hpp"
#include "sim/rules/match.hpp"

namespace seamless::sim::fuzz {

/// Gives zeros once its bytes are used up.
class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  bool are_spent() const { return next_ >= bytes_.size(); }
  unsigned below(std::size_t bound) { return are_spent() ? 0 : bytes_[next_++] % bound; }
  bool flag() { return below(2) == 1; }
  float between(float low, float high) { return low + (high - low) * below(256) / 255; }
  Vec2 vector(float most) { return {between(-most, most), between(-most, most)}; }
  Vec2 place() { return {between(0, 24), between(0, 12)}; }
  Vec2 size() { return {between(0.1F, 4), between(0.1F, 4)}; }
  Polygon box() {
    const Vec2 centre = place();
    return Polygon::of(Box::around(centre, size()));
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t next_ = 0;
};

constexpr Polygon triangle{{{{-1, -0.5F}, {1, -0.5F}, {0, 1}}}, 3};
constexpr unsigned device_count = 8;
constexpr unsigned crate_count = 6;
constexpr unsigned class_count = 6;

inline LevelDevice choose_device(Choices& choose, std::uint32_t index) {
  constexpr std::array switchable{Role::gate, Role::wind, Role::hazard};
  constexpr std::array others{Role::pickup, Role::switch_zone, Role::crumble, Role::breakable};
  LevelDevice device{.role = index < 3 ? switchable[choose.below(3)] : others[choose.below(4)],
                     .shapes = {choose.box()},
                     .starts_off = choose.flag(),
                     .surface = static_cast<Role>(choose.below(5)),
                     .speed = choose.between(0, 20),
                     .kind = choose.flag() ? "key" : "",
                     .time = choose.below(3) * 0.2F,
                     .delay = choose.below(3) * 0.1F,
                     .respawn = choose.below(3) * 0.2F,
                     .acceleration = choose.vector(200)};
  device.each = device.role == Role::pickup && choose.flag();
  if (device.role != Role::switch_zone) return device;
  device.hold = choose.flag();
  device.targets = {choose.below(3)};
  return device;
}

inline LevelJoint choose_joint(Choices& choose, const Level& level) {
  const unsigned first = choose.below(crate_count);
  const unsigned second = choose.below(crate_count);
  const Vec2 anchor = level.crates[first].position + choose.vector(1);
  const bool is_hinge = choose.flag();
  return {.role = is_hinge ? Role::hinge : Role::tether,
          .first = static_cast<BodyId>(max_players + first),
          .second = first == second ? no_body : static_cast<BodyId>(max_players + second),
          .first_anchor = anchor,
          .second_anchor = is_hinge ? anchor : anchor + choose.size(),
          .limited = choose.below(4) == 1,
          .min_angle = choose.between(-3, 0),
          .max_angle = choose.between(0, 3),
          .spin = choose.below(4) == 1 ? choose.between(-20, 20) : 0};
}

inline Level choose_level(Choices& choose) {
  Level level{.size = {24, 12}, .spawns = {{3, 1}, {12, 1}}};
  for (int x = 0; x < 24; ++x)
    level.terrain.push_back({Polygon::of({{1.0F * x, 0}, {x + 1.0F, 1}})});
  for (unsigned index = 0; index < device_count; ++index) {
    level.devices.push_back(choose_device(choose, index));
  }
  for (auto* movers : {&level.platforms, &level.moving_hazards}) {
    const Polygon shape = choose.box();
    movers->push_back({.shapes = {shape},
                       .path = {{}, choose.vector(8)},
                       .speed = choose.between(0, 20),
                       .spin = choose.between(-10, 10),
                       .pivot = shape.bounds().centre()});
  }
  for (unsigned index = 0; index < crate_count; ++index) {
    level.crates.push_back({.position = choose.place(),
                            .size = choose.size(),
                            .shape = static_cast<ShapeKind>(choose.below(3)),
                            .outline = triangle,
                            .material = {choose.between(0.01F, 99), {}, choose.between(0, 1)}});
  }
  for (unsigned count = choose.below(8); count > 0; --count) {
    level.joints.push_back(choose_joint(choose, level));
  }
  return level;
}

inline ThingClass choose_class(Choices& choose, unsigned index) {
  ThingClass made{.name = std::to_string(index),
                  .fields = {{.name = "count"}},
                  .shape = static_cast<ShapeKind>(choose.below(3)),
                  .size = choose.size(),
                  .outline = triangle,
                  .motion = static_cast<Motion>(choose.below(4)),
                  .gravity_scale = choose.between(-1, 2),
                  .sensor = choose.flag(),
                  .reports_contacts = choose.flag(),
                  .walker = {.rigid = choose.flag()}};
  if (made.motion == Motion::controlled) made.shape = ShapeKind::box;
  return made;
}

class RandomRules : public Rules {
 public:
  explicit RandomRules(Choices& choose) : choose_(choose) {}

  void on_tick(Room& room) override { act(room); }
  void on_contact(Room& room, const ThingContact& contact) override {
    if (!is_finite(contact.point) || !is_finite(contact.normal) || !(contact.impulse >= 0)) {
      throw std::logic_error("a contact has a number that makes no sense");
    }
    act(room);
  }
  void on_enter(Room& room, BodyId sensor, BodyId other) override {
    if (!inside_.emplace(sensor, other).second) throw std::logic_error("a thing entered twice");
    act(room);
  }
  void on_exit(Room& /*room*/, BodyId sensor, BodyId other) override {
    if (inside_.erase({sensor, other}) == 0) throw std::logic_error("a thing left unannounced");
  }

 private:
  BodyId choose_id(const Room& room) {
    const std::vector<Body> things = room.things();
    const unsigned place = choose_.below(things.size() + device_count);
    return place < things.size() ? things[place].id : first_device + place - things.size();
  }

  void act(Room& room) {
    const BodyId id = choose_id(room);
    switch (choose_.below(32)) {
      case 1:
      case 2:
      case 3:
        room.spawn_thing({std::to_string(choose_.below(class_count)),
                          choose_.place(),
                          choose_.flag() ? choose_.vector(120) : Vec2{},
                          choose_.between(-3, 3),
                          choose_.between(-9, 9),
                          {},
                          static_cast<PlayerId>(choose_.below(4))});
        break;
      case 4:
        return room.remove(id);
      case 5:
        return room.spawn(choose_.below(2));
      case 6:
        return room.teleport(id, choose_.place());
      case 7:
        return room.push(id, choose_.vector(60));
      case 8:
        return room.set_velocity(id, choose_.vector(10), 5);
      case 9:
        return room.set_frozen(id, choose_.flag());
      case 10:
        return room.set_pass_through(id, choose_.flag());
      case 11:
        return room.steer(id, choose_.below(64));
      case 12:
        return room.set_active(id, choose_.flag());
      case 13:
        return room.schedule(id, {room.tick() + choose_.below(20), choose_.flag(),
                                  choose_.vector(20), choose_.flag()});
      case 14:
        room.cast({choose_.place(), choose_.place(), choose_.size(), ShapeKind::circle});
        room.query({choose_.place(), choose_.size(), {}, {.sensors = true, .as_seen_by = 0}});
        break;
      default:
        break;
    }
  }

  Choices& choose_;
  std::set<std::pair<BodyId, BodyId>> inside_;
};

/// Returns the last hash. Throws std::logic_error if the match fails.
inline std::uint64_t play_random_room(std::span<const std::uint8_t> bytes) {
  Choices choose(bytes);
  MatchDefinition definition{
      .mode = {.make_rules = [&] { return std::make_unique<RandomRules>(choose); }},
      .level = compile_level(choose_level(choose)),
      .settings = {{"player.rigid", choose.flag() ? "true" : "false"},
                   {"player.collide", choose.flag() ? "true" : "false"},
                   {"input.stick", "true"},
                   {"input.rewind", "0.2"}}};
  for (unsigned index = 0; index < class_count; ++index) {
    definition.mode.classes.push_back(choose_class(choose, index));
  }
  Match match(std::move(definition));
  for (PlayerId id = 0; id < 2; ++id) match.join({id});
  for (int tick = 0; tick < 600 && (tick < 10 || !choose.are_spent()); ++tick) {
    if (tick % 8 == 0) {
      const auto seat = static_cast<PlayerId>(choose.below(2));
      match.set_input(seat, {.buttons = static_cast<Buttons>(choose.below(64)), .view_lag = 5});
    }
    match.step();
    if (match.failure()) throw std::logic_error(*match.failure());
  }
  return match.world().hash();
}

}  // namespace seamless::sim::fuzz
