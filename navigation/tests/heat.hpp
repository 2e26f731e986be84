#pragma once

#include <deque>
#include <vector>

#include <seamless/navigation/route.hpp>
#include <seamless/navigation/sim_names.hpp>
#include <seamless/sim/race.hpp>
#include <seamless/sim/random.hpp>

#include "sim/world/world.hpp"

namespace seamless::navigation {

struct HeatOptions {
  int racers = 1;
  /// From a tick to the first input that can take it into account.
  Tick lag = 1;
  /// Of snapshots, and a tenth as often of inputs.
  double loss = 0;
  int limit_s = 120;
  std::uint64_t seed = 1;
};

/// Pilots that race in one world, each seeing it late as if over a network.
class Heat {
 public:
  Heat(const SharedLevel& level, const Settings& settings, const SharedRouteMap& map,
       const HeatOptions& options)
      : options_(options), world_(level, settings, 1000 * options.seed), random_(options.seed) {
    for (int id = 0; id < options.racers; ++id) {
      world_.add_player(id);
      racers_.push_back({Pilot(map, random_.next()), std::deque<Buttons>(options.lag - 1)});
    }
  }

  /// Returns how many finished.
  int run() {
    const int limit = options_.limit_s * world_.settings().tick_rate;
    for (; ticks < limit && finishers_ < options_.racers; ++ticks) {
      for (int id = 0; id < options_.racers; ++id) steer(id);
      world_.step();
      const std::vector<Event> events(world_.events().begin(), world_.events().end());
      for (const Event& event : events) {
        if (event.body < options_.racers) judge(event);
      }
    }
    return finishers_;
  }

  const World& world() const { return world_; }

  int ticks = 0;
  int deaths = 0;

 private:
  struct Entrant {
    Pilot pilot;
    std::deque<Buttons> on_their_way;
    std::uint32_t checkpoints = 0;
  };

  void steer(PlayerId id) {
    const Thing* self = world_.find(id);
    if (self == nullptr) return;
    Entrant& racer = racers_[id];
    if (world_.tick() % 2 == 0 && !random_.chance(options_.loss)) {
      const std::vector<Body> bodies(world_.bodies().begin(), world_.bodies().end());
      racer.pilot.observe(world_.tick(), *self, bodies, world_.fields());
      racer.pilot.set_checkpoints_taken(racer.checkpoints);
    }
    racer.on_their_way.push_back(racer.pilot.buttons(world_.tick() + options_.lag));
    if (!random_.chance(options_.loss / 10)) world_.set_buttons(id, racer.on_their_way.front());
    racer.on_their_way.pop_front();
  }

  void judge(const Event& event) {
    const Level& level = world_.level().level;
    Entrant& racer = racers_[event.body];
    const std::size_t target = race_target(level, racer.checkpoints).value_or(0);
    if (event.type == EventType::respawn) ++deaths;
    if (event.type == EventType::checkpoint && event.subject == target) ++racer.checkpoints;
    if (event.type == EventType::finish && level.zones[target].role == Role::goal) {
      ++finishers_;
      world_.remove(event.body);
    }
  }

  HeatOptions options_;
  World world_;
  Random random_;
  std::vector<Entrant> racers_;
  int finishers_ = 0;
};

}  // namespace seamless::navigation
