// A game in which anything that a move or a crash gets wrong shows.
#pragma once

#include <string>

#include <seamless/sim/rules.hpp>

namespace seamless::testbed {

/// It keeps a sum that no snapshot has, echoes each message, counts aloud, changes its level
/// half-way, and ends with "FIRST_TICK LAST_TICK SUM".
class TallyRules final : public sim::Rules {
 public:
  void on_start(sim::Room& room) override { first_tick_ = room.tick(); }

  void on_message(sim::Room& room, sim::PlayerId sender, std::string_view message) override {
    sum_ = sum_ * 31 + message.size() + sender;
    room.send(sender, "echo " + std::string(message));
  }

  void on_tick(sim::Room& room) override {
    const sim::Tick age = room.tick() - first_tick_;
    const sim::Tick length = room.ticks_in(room.option("seconds"));
    for (const sim::Player& player : room.players()) sum_ = sum_ * 7 + room.buttons(player.id);
    if (room.tick() % 5 == 0) room.broadcast("count " + std::to_string(room.tick() / 5));
    if (age % 50 == 0) room.spawn_crate({.position = {4 + static_cast<float>(sum_ % 9), 5}});
    if (age == length / 2) {
      room.start_next_level();
      for (const sim::Player& player : room.players()) room.spawn(player.id);
    }
    if (age < length) return;
    room.end({std::to_string(first_tick_) + ' ' + std::to_string(room.tick()) + ' ' +
              std::to_string(sum_)});
  }

 private:
  sim::Tick first_tick_ = 0;
  std::uint64_t sum_ = 0;
};

inline sim::Mode tally_mode(double seconds) {
  return {.name = "tally",
          .make_rules = [] { return std::make_unique<TallyRules>(); },
          .options = {{"seconds", seconds}}};
}

}  // namespace seamless::testbed
