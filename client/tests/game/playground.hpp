// Small levels, and a room reduced to its physics, for tests that need no wire.
#pragma once

#include "prediction/predictor.hpp"
#include "sim/world/world.hpp"

namespace seamless::client {

constexpr sim::PlayerId me = 0;
constexpr sim::PlayerId other = 1;
constexpr sim::BodyId first_crate = sim::max_players;

inline sim::Piece block(sim::Box box, sim::Role role = sim::Role::solid, float speed = 0) {
  return {sim::Polygon::of(box), role, speed};
}

/// A floor whose top is at 1 m, between two walls. The two spawns are at 10 m and at 30 m.
inline sim::Level yard() {
  return {
      .name = "yard",
      .size = {40, 20},
      .terrain = {block({{0, 0}, {40, 1}}), block({{0, 1}, {1, 20}}), block({{39, 1}, {40, 20}})},
      .spawns = {{10, 1}, {30, 1}}};
}

/// The yard, with something of each kind that a player can meet alone.
inline sim::Level obstacle_course() {
  sim::Level level = yard();
  level.terrain.push_back(block({{4, 3}, {9, 3.5F}}, sim::Role::one_way));
  level.terrain.push_back(block({{1, 1}, {3, 1.2F}}, sim::Role::bounce, 24));
  level.terrain.push_back(block({{20, 1}, {24, 1.5F}}, sim::Role::conveyor, -4));
  level.terrain.push_back({{{{{32, 1}, {39, 1}, {39, 5}}}, 3}, sim::Role::ice});
  level.zones.push_back({sim::Role::hazard, {sim::Polygon::of({{26, 1}, {27, 1.5F}})}});
  level.zones.push_back(
      {sim::Role::checkpoint, {sim::Polygon::of({{18, 1}, {19, 9}})}, {18.5F, 1}});
  level.platforms.push_back({{sim::Polygon::of({{11, 2.6F}, {16, 3}})}, {{0, 0}, {4, 3}}, 3});
  return level;
}

inline Snapshot snapshot_of(const sim::World& world) {
  Snapshot snapshot;
  protocol::quantise(world.tick(), world.bodies(), snapshot.frame);
  if (const sim::Thing* own = world.find(me)) snapshot.motor = own->motor;
  return snapshot;
}

/// A predictor, and a world that gets each of its inputs and answers `lead` ticks later.
struct Playground {
  static constexpr std::size_t lead = 10;

  explicit Playground(sim::Level plan, const sim::Settings& settings = {})
      : level(sim::compile_level(std::move(plan))),
        server(level, settings),
        predictor(level, settings, me) {
    server.add_player(me);
  }

  /// Returns the correction, on the ticks that bring a snapshot.
  std::optional<float> tick(sim::Buttons buttons) {
    inputs.record(inputs.newest() + 1, {buttons});
    predictor.advance(inputs, events);
    if (inputs.newest() <= lead) return std::nullopt;
    server.set_input(me, inputs.at(server.tick() + 1));
    server.step();
    if (server.tick() % 2 != 0) return std::nullopt;
    return predictor.reconcile(snapshot_of(server), server.fields(), inputs);
  }

  /// Returns the largest correction.
  float hold(sim::Buttons buttons, int ticks) {
    float largest_m = 0;
    while (ticks-- > 0) largest_m = std::max(largest_m, tick(buttons).value_or(0));
    return largest_m;
  }

  sim::SharedLevel level;
  sim::World server;
  Predictor predictor;
  InputLog inputs;
  std::vector<sim::Event> events;
};

}  // namespace seamless::client
