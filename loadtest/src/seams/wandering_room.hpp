#pragma once

#include <vector>

#include "bots/wander.hpp"

namespace seamless::loadtest {

/// The workload of every capacity figure without its network: eight `wander` bots in a sim::World
/// or a PlainWorld.
template <typename World>
class WanderingRoom {
 public:
  static constexpr sim::PlayerId player_count = 8;

  WanderingRoom(World world, std::uint64_t seed) : world_(std::move(world)) {
    for (sim::PlayerId id = 0; id < player_count; ++id) {
      world_.add_player(id);
      bots_.emplace_back(seed * player_count + id);
    }
  }

  /// Plays for `ticks`, and returns each tick's buttons for `replay`.
  std::vector<sim::Buttons> record(std::size_t ticks) {
    std::vector<sim::Buttons> buttons;
    client::Snapshot snapshot;
    for (sim::Tick tick = 1000; buttons.size() < ticks * player_count; ++tick) {
      snapshot.frame.tick = tick;
      for (sim::PlayerId id = 0; id < player_count; ++id) {
        if (tick % 2 == 0) bots_[id].see(snapshot, *world_.find(id));
        world_.set_buttons(id, buttons.emplace_back(bots_[id].buttons(tick + 1)));
      }
      world_.step();
    }
    return buttons;
  }

  /// Repeats a tick that an equal room recorded, so that none of the time is the bots'.
  void replay(const std::vector<sim::Buttons>& buttons, std::size_t tick) {
    for (sim::PlayerId id = 0; id < player_count; ++id) {
      world_.set_buttons(id, buttons[tick * player_count + id]);
    }
    world_.step();
  }

  World& world() { return world_; }

 private:
  World world_;
  std::vector<Wander> bots_;
};

}  // namespace seamless::loadtest
