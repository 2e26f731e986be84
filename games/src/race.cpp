#include "race.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "race_text.hpp"

namespace seamless::sim {
namespace {

constexpr std::size_t max_racers = 32;

/// Someone who was there when the lobby closed. It stays in the result even if it leaves.
struct Entrant {
  Player player;
  Racer racer;
  bool present = true;
  // These order those whom the clock does not.
  float metres_to_go = 0;
  Tick last_checkpoint_tick = 0;
  std::uint64_t lot = 0;

  bool is_running() const { return present && !racer.time_ticks && racer.knocked_out_in == 0; }
};

class Race final : public Rules {
 public:
  void on_start(Room& room) override {
    state_.rounds = static_cast<std::uint32_t>(room.option("rounds"));
    state_.min_players = static_cast<std::uint32_t>(room.option("min_players"));
    room.publish(race_key, to_text(state_));
  }

  void on_join(Room& room, const Player& player) override {
    if (state_.phase == RacePhase::lobby) room.spawn(player.id);
  }

  void on_leave(Room& room, const Player& player) override {
    if (Entrant* entrant = find(player.id)) entrant->present = false;
    room.publish(racer_key(player.id), {});
  }

  void on_event(Room& room, const Event& event) override {
    if (event.type != EventType::checkpoint && event.type != EventType::finish) return;
    Entrant* entrant = find(event.body);
    if (state_.phase != RacePhase::running || !entrant || !entrant->is_running()) return;

    Racer& racer = entrant->racer;
    if (event.type == EventType::checkpoint) {
      if (race_target(room.level(), racer.checkpoints) != event.subject) return;
      ++racer.checkpoints;
      entrant->last_checkpoint_tick = room.tick();
    } else {
      if (racer.checkpoints < state_.checkpoints) return;
      racer.time_ticks = room.tick() - state_.start_tick;
      // Out of the way of those behind.
      room.remove(event.body);
    }
    progressed_ = true;
  }

  void on_tick(Room& room) override {
    if (std::exchange(progressed_, false)) place_finishers(room);
    if (state_.phase == RacePhase::lobby) wait_for_players(room);
    if (state_.phase == RacePhase::countdown && waits_for_loading(room)) return;
    const bool all_done =
        state_.phase == RacePhase::running && std::ranges::none_of(field(), &Entrant::is_running);
    if (all_done || (state_.end_tick && room.tick() >= *state_.end_tick)) advance(room);
  }

 private:
  /// Those in the current round.
  std::span<Entrant> field() { return std::span(entrants_).first(field_size_); }

  Entrant* find(PlayerId id) {
    const auto found = std::ranges::find_if(
        entrants_, [id](const Entrant& each) { return each.present && each.player.id == id; });
    return found == entrants_.end() ? nullptr : &*found;
  }

  void enter(Room& room, RacePhase phase, std::string_view duration_option) {
    state_.phase = phase;
    state_.end_tick = room.tick() + room.ticks_in(room.option(duration_option));
    if (phase == RacePhase::countdown) schedule_start(room);
    if (phase == RacePhase::running) state_.start_tick = room.tick();
    room.publish(race_key, to_text(state_));
  }

  /// Clients hear of it ahead, so each sets off on "Go!" and not a round trip later.
  void schedule_start(Room& room) {
    state_.start_tick = *state_.end_tick;
    for (const Player& player : room.players()) {
      room.set_frozen(player.id, true);
      room.schedule(player.id, {.tick = state_.start_tick + 1, .frozen = false});
    }
  }

  void publish_racers(Room& room) {
    for (const Entrant& entrant : entrants_) {
      if (entrant.present) room.publish(racer_key(entrant.player.id), to_text(entrant.racer));
    }
  }

  void wait_for_players(Room& room) {
    const bool enough = room.players().size() >= state_.min_players;
    if (enough == state_.end_tick.has_value()) return;
    if (enough) return enter(room, RacePhase::lobby, "lobby_time");
    state_.end_tick.reset();
    room.publish(race_key, to_text(state_));
  }

  /// Starts the countdown again each second, so that the last to load still sees most of it.
  bool waits_for_loading(Room& room) {
    const Tick began = state_.start_tick - room.ticks_in(room.option("countdown_time"));
    const bool is_due = room.tick() >= std::min(began + room.ticks_in(1), state_.start_tick);
    if (!is_due || room.tick() >= loading_deadline_) return false;
    const auto is_loading = [&](const Entrant& entrant) {
      return entrant.present && room.is_loading(entrant.player.id);
    };
    if (std::ranges::none_of(field(), is_loading)) return false;
    enter(room, RacePhase::countdown, "countdown_time");
    return true;
  }

  void advance(Room& room) {
    switch (state_.phase) {
      case RacePhase::lobby:
        for (const Player& player : room.players()) entrants_.push_back({player});
        field_size_ = entrants_.size();
        room.set_started(true);
        room.restart_level();
        return start_round(room);
      case RacePhase::countdown:
        return enter(room, RacePhase::running, "time_limit");
      case RacePhase::running:
        return end_round(room);
      case RacePhase::standings:
        return start_next_round(room);
      case RacePhase::podium:
        return room.end(result(room));
    }
  }

  void start_round(Room& room) {
    ++state_.round;
    state_.checkpoints = static_cast<std::uint32_t>(
        std::ranges::count(room.level().zones, Role::checkpoint, &Zone::role));
    for (Entrant& entrant : field()) {
      entrant = {.player = entrant.player, .lot = room.random().next()};
      room.spawn(entrant.player.id);
    }
    loading_deadline_ = room.tick() + room.ticks_in(room.option("loading_time"));
    enter(room, RacePhase::countdown, "countdown_time");
    publish_racers(room);
  }

  /// Unless so many left during the standings that there is nobody to race against.
  void start_next_round(Room& room) {
    const std::size_t present = std::ranges::count_if(field(), &Entrant::present);
    if (present > 0) move_leavers_back();
    if (present <= 1) {
      number_places(room);
      return enter(room, RacePhase::podium, "standings_time");
    }
    field_size_ = present;
    room.start_next_level();
    start_round(room);
  }

  /// Finishers by time, then the others by how far they got. No two are ever equal.
  void sort_field() {
    std::ranges::sort(field(), {}, [](const Entrant& entrant) {
      const Racer& racer = entrant.racer;
      return std::tuple(racer.time_ticks.value_or(std::numeric_limits<Tick>::max()),
                        !racer.time_ticks && !entrant.present, -std::int64_t{racer.checkpoints},
                        entrant.metres_to_go, entrant.last_checkpoint_tick, entrant.lot);
    });
  }

  void move_leavers_back() { std::ranges::stable_sort(field(), std::greater{}, &Entrant::present); }

  void place_finishers(Room& room) {
    sort_field();
    std::uint32_t place = 0;
    for (Entrant& entrant : field()) {
      if (entrant.racer.time_ticks) entrant.racer.place = ++place;
    }
    publish_racers(room);
  }

  void number_places(Room& room) {
    std::uint32_t place = 0;
    for (Entrant& entrant : entrants_) entrant.racer.place = ++place;
    publish_racers(room);
  }

  static void stop(Room& room, Entrant& entrant) {
    const std::optional<Body> body = room.body(entrant.player.id);
    const auto target = race_target(room.level(), entrant.racer.checkpoints);
    if (!body || !target) return;
    const Vec2 destination = bounds(room.level().zones[*target].shapes).centre();
    entrant.metres_to_go = length(destination - body->position);
    room.set_frozen(entrant.player.id, true);
  }

  void end_round(Room& room) {
    for (Entrant& entrant : field()) {
      if (entrant.is_running()) stop(room, entrant);
    }
    sort_field();
    const std::size_t present = std::ranges::count_if(field(), &Entrant::present);
    const std::size_t survivors = std::min(present, (field_size_ + 1) / 2);
    const bool last = state_.round == state_.rounds || survivors <= 1;
    if (!last) {
      move_leavers_back();
      for (Entrant& entrant : field().subspan(survivors)) {
        entrant.racer.knocked_out_in = state_.round;
      }
      field_size_ = survivors;
    }
    enter(room, last ? RacePhase::podium : RacePhase::standings, "standings_time");
    number_places(room);
  }

  static std::string note(const Entrant& entrant) {
    const Racer& racer = entrant.racer;
    if (!racer.time_ticks && !entrant.present) return "left";
    if (racer.knocked_out_in != 0) return fmt::format("out in round {}", racer.knocked_out_in);
    return racer.time_ticks ? "" : "did not finish";
  }

  Result result(const Room& room) const {
    Result result;
    for (const Entrant& entrant : entrants_) {
      const auto ticks = static_cast<double>(entrant.racer.time_ticks.value_or(0));
      result.standings.push_back(
          {entrant.player, entrant.racer.place, ticks / room.settings().tick_rate, note(entrant)});
    }
    const Standing& best = result.standings.front();
    result.summary = best.score > 0
                         ? fmt::format("{} wins in {:.2f} s", best.player.name, best.score)
                         : fmt::format("Nobody finished; {} got furthest", best.player.name);
    return result;
  }

  /// Its `racers` stays empty: they are in `entrants_`.
  RaceState state_;
  /// Best first, so that the current round's field is at the front.
  std::vector<Entrant> entrants_;
  std::size_t field_size_ = 0;
  Tick loading_deadline_ = 0;
  bool progressed_ = false;
};

}  // namespace

Mode race_mode() {
  return {
      .name = "race",
      .make_rules = [] { return std::make_unique<Race>(); },
      .settings = {{"player.collide", "true"}},
      .options =
          {{.name = "rounds", .default_value = 1, .min = 1, .max = 5, .whole = true},
           {.name = "min_players", .default_value = 1, .min = 1, .max = max_racers, .whole = true},
           {.name = "lobby_time", .default_value = 10, .max = 3600},
           {.name = "countdown_time", .default_value = 3, .max = 60},
           {.name = "time_limit", .default_value = 120, .min = 1, .max = 86400},
           {.name = "standings_time", .default_value = 5, .max = 3600},
           {.name = "loading_time", .default_value = 15, .max = 3600}},
      .required_zones = {Role::goal},
      .max_players = max_racers,
  };
}

}  // namespace seamless::sim
