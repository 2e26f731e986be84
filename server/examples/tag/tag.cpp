// Tag, as a whole game server. One player is "it" and runs faster, and a touch passes that on.
// Whoever has been free the longest when the time is up wins.
#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include <seamless/server/server.hpp>

using namespace seamless::sim;

class Tag : public Rules {
  void on_start(Room& room) override {
    end_tick_ = room.tick() + room.ticks_in(room.option("time"));
  }

  void on_join(Room& room, const Player& player) override {
    room.spawn(player.id);
    free_ticks_[player.id] = 0;
    if (it_ == no_body) make_it(room, player.id);
  }

  void on_leave(Room& room, const Player& player) override {
    if (player.id != it_) return;
    const auto others = room.players();
    make_it(room, others.empty() ? no_body : others[room.random().below(others.size())].id);
  }

  void on_touch(Room& room, PlayerId one, PlayerId other) override {
    if (room.tick() <= thaw_tick_ || (one != it_ && other != it_)) return;
    make_it(room, one == it_ ? other : one);
  }

  void on_tick(Room& room) override {
    if (room.tick() == thaw_tick_) room.set_frozen(it_, false);
    for (const Player& player : room.players()) {
      if (player.id != it_) ++free_ticks_[player.id];
    }
    if (room.tick() >= end_tick_) room.end(result(room));
  }

  void make_it(Room& room, PlayerId id) {
    PlayerSettings settings = room.settings().player;
    room.set_player_settings(it_, settings);
    settings.run_speed *= 1.2F;
    room.set_player_settings(id, settings);
    room.set_frozen(id, true);  // A head start for the others.
    thaw_tick_ = room.tick() + room.ticks_in(1);
    room.publish("it", id == no_body ? "" : std::to_string(id));
    room.send(id, "You are it!");
    it_ = id;
  }

  Result result(const Room& room) const {
    Result result{"Time is up", {}};
    for (const Player& player : room.players()) {
      const double seconds = free_ticks_[player.id] / room.settings().tick_rate;
      result.standings.push_back({.player = player, .score = seconds});
    }
    std::ranges::stable_sort(result.standings, std::greater{}, &Standing::score);
    std::uint32_t place = 0;
    for (Standing& standing : result.standings) standing.place = ++place;
    return result;
  }

  PlayerId it_ = no_body;
  Tick thaw_tick_ = 0;
  Tick end_tick_ = 0;
  std::array<double, max_players> free_ticks_{};
};

int main(int argc, char** argv) {
  const Mode tag{.name = "tag",
                 .make_rules = [] { return std::make_unique<Tag>(); },
                 .options = {{.name = "time", .default_value = 60, .min = 1, .max = 3600}}};
  return seamless::server::run(argc, argv, {.modes = {tag}});
}
