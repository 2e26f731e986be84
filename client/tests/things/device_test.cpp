// Each device, with each mover, from the player's buttons to the replay.
#include <gtest/gtest.h>

#include <seamless/protocol/replay/playback.hpp>

#include "device_levels.hpp"
#include "prediction/event_ledger.hpp"
#include "replay/verify.hpp"
#include "things/observed_room.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using sim::EventType;

constexpr sim::BodyId first_body = sim::max_players;

/// The most that a measure of a body ever came to on the server.
float most(const ObservedRoom& room, sim::BodyId id, float (*measure)(const sim::Body&)) {
  float found = -1e9F;
  for (const auto& [tick, moment] : room.history) {
    if (const sim::Body* body = find_body(moment.bodies, id))
      found = std::max(found, measure(*body));
  }
  return found;
}

float x_of(const sim::Body& body) { return body.position.x; }
float y_of(const sim::Body& body) { return body.position.y; }
float tilt_of(const sim::Body& body) { return std::abs(body.angle); }
float stretch_of(const sim::Body& body) { return length(body.position - sim::Vec2{12, 7}); }

struct DeviceCase {
  const char* name;
  sim::Level (*level)();
  /// Whether the device did to the player what it is for.
  bool (*worked)(const ObservedRoom& room);
  /// How far the first prediction of a tick may be from the server's. Box2D keeps state that no
  /// snapshot has, so play among free bodies is not exact.
  float tolerance_m = 0.002F;
};

std::ostream& operator<<(std::ostream& stream, const DeviceCase& each) {
  return stream << each.name;
}

const std::vector<DeviceCase> device_cases{
    {"pickup", testbed::pickup_level,
     [](const ObservedRoom& room) { return room.count(EventType::pickup, 0) == 2; }},
    {"key", testbed::key_level,
     [](const ObservedRoom& room) {
       return room.count(EventType::switched, 0) == 1 && most(room, 0, x_of) > 20;
     }},
    {"gate", testbed::gate_level,
     [](const ObservedRoom& room) {
       return room.count(EventType::switched, 0) == 3 && most(room, 0, x_of) > 30;
     }},
    {"crumble", testbed::crumble_level,
     [](const ObservedRoom& room) { return room.count(EventType::crumbled, 0) == 8; }},
    {"breakable", testbed::breakable_level,
     [](const ObservedRoom& room) {
       return room.count(EventType::broken, 0) == 1 && most(room, 0, x_of) > 20;
     }},
    {"wind", testbed::wind_level, [](const ObservedRoom& room) { return most(room, 0, y_of) > 5; }},
    {"spinning_platform", testbed::spinning_platform_level,
     [](const ObservedRoom& room) { return most(room, 0, y_of) > 2.5F; }},
    {"moving_hazard", testbed::moving_hazard_level,
     [](const ObservedRoom& room) {
       return room.count(EventType::died, 0) >= 2 && most(room, 0, x_of) < 20;
     }},
    {"seesaw", testbed::seesaw_level,
     [](const ObservedRoom& room) {
       const float tilt = most(room, first_body, tilt_of);
       return tilt > 0.1F && tilt < 0.45F;
     },
     0.05F},
    {"tether", testbed::tether_level,
     [](const ObservedRoom& room) {
       return most(room, first_body, x_of) > 13 && most(room, first_body, stretch_of) < 5.05F;
     },
     0.05F},
    {"bridge", testbed::bridge_level,
     [](const ObservedRoom& room) { return most(room, 0, x_of) > 20; }, 0.06F},
};

class EachDevice : public testing::TestWithParam<std::tuple<DeviceCase, bool>> {
 protected:
  /// Runs right for four seconds, with a dash at the breakable wall, and then rests.
  void run_through(Witness& runner) {
    runner.buttons = sim::button::right;
    room->run_for(1s);
    if (device.level == testbed::breakable_level) runner.buttons |= sim::button::dash;
    room->run_for(3s);
    runner.buttons = 0;
    room->run_for(1s);
  }

  void wander(std::span<Witness* const> players, protocol::Duration time) {
    for (Witness* player : players) player->wanders = true;
    for (const auto end = room->now() + time; room->now() < end; room->run_for(300ms)) {
      for (Witness* player : players) {
        player->extras.buttons = player->random.chance(0.2) ? sim::button::dash : 0;
      }
    }
    for (Witness* player : players) {
      player->wanders = false;
      player->extras.buttons = player->buttons = 0;
    }
  }

  const DeviceCase device = std::get<0>(GetParam());
  ObservedRoom room{device.level(), {.settings = with_mover(std::get<1>(GetParam()))}};
};

TEST_P(EachDevice, IsPredictedInTheTickOfTheTouchAndToldOfOnce) {
  Witness& runner = room.join(slow_link);
  const sim::Tick start = runner.game.tick();
  run_through(runner);
  ASSERT_TRUE(device.worked(room));

  float worst_m = 0;
  std::size_t compared = 0;
  for (const auto& [tick, foreseen] : runner.first_seen) {
    if (tick < start || !room.history.contains(tick)) continue;
    ASSERT_EQ(foreseen.devices, room.devices_at(tick, 0)) << "tick " << tick;
    const sim::Vec2 real = room.history.at(tick).bodies.front().position;
    worst_m = std::max(worst_m, length(foreseen.position - real));
    ++compared;
  }
  EXPECT_GT(compared, 250);
  EXPECT_LE(worst_m, device.tolerance_m);

  std::vector<std::tuple<EventType, std::uint32_t, sim::Tick>> happened;
  std::vector<std::tuple<EventType, std::uint32_t, sim::Tick>> told;
  for (const sim::Event& event : room.events) {
    if (is_foreseeable(event.type)) happened.emplace_back(event.type, event.subject, event.tick);
  }
  for (const auto& [event, taken_back, at_tick] : runner.told) {
    if (!is_foreseeable(event.type)) continue;
    told.emplace_back(event.type, event.subject, event.tick);
    EXPECT_FALSE(taken_back);
    // The frame that reached the event's tick is the first with this or a later one.
    EXPECT_EQ(at_tick, runner.first_seen.lower_bound(event.tick)->first);
  }
  EXPECT_EQ(told, happened);
}

TEST_P(EachDevice, LooksTheSameToSpectatorsLateJoinersAndTheReplay) {
  Witness& runner = room.join(lossy_link);
  Witness& early = room.join(wild_link, {.spectate = true});
  run_through(runner);
  ASSERT_TRUE(device.worked(room));

  std::size_t compared = 0;
  const auto compare = [&](Witness& witness) {
    const Snapshot* newest = nullptr;
    while (const auto datagram = witness.link.receive()) {
      newest = witness.game.receive(*datagram, room->now());
      if (newest == nullptr || !witness.game.ready()) continue;
      const sim::Tick tick = newest->frame.tick;
      const sim::StateView sent{*room.level, *room.level->classes,
                                witness.game.connection().fields()};
      ASSERT_EQ(devices_in(sent, tick, witness.id()), room.devices_at(tick, witness.id()));
      ++compared;
    }
    witness.frame();
  };
  Witness late(room.bed(), wild_link, {.room = "room"});
  for (Witness* each : {&early, &late}) each->link.on_frame = [&, each] { compare(*each); };
  wander(std::array{&runner}, 5s);
  EXPECT_GT(compared, 150);

  const protocol::Replay replay = room.close();
  const auto difference = server::verify(replay, sim::built_in_modes());
  EXPECT_FALSE(difference) << difference->what;
  protocol::Playback playback(replay);
  protocol::Frame real;
  for (const sim::Tick from : {replay.last_tick() / 2, replay.first_tick()}) {
    for (sim::Tick tick = from; tick <= replay.last_tick(); ++tick) {
      playback.seek(static_cast<double>(tick), [](const protocol::Message&) {});
      ASSERT_EQ(devices_in(playback.view(), tick, sim::no_body), room.devices_at(tick));
      const sim::Tick shown = playback.before().tick;
      protocol::quantise(shown, room.history.at(shown).bodies, real);
      ASSERT_TRUE(playback.before() == real) << "tick " << tick;
    }
  }
}

TEST_P(EachDevice, LeavesRivalsOnBadLinksWithExactlyWhatHappened) {
  const std::array players{&room.join(wild_link), &room.join(lossy_link), &room.join({})};
  wander(players, 20s);
  room->run_for(2s);
  // Floors may go on crumbling under players who stand still, so the count ends at one tick.
  const sim::Tick end = room.history.rbegin()->first;
  room->run_for(2s);

  using Tally = std::map<std::tuple<EventType, sim::BodyId, std::uint32_t>, int>;
  Tally happened;
  for (const sim::Event& event : room.events) {
    if (!is_foreseeable(event.type) || event.tick > end) continue;
    ++happened[{event.type, event.body, event.subject}];
  }
  for (const Witness* player : players) {
    Tally told;
    for (const auto& [event, taken_back, at_tick] : player->told) {
      if (!is_foreseeable(event.type) || event.tick > end) continue;
      int& count = told[{event.type, event.body, event.subject}];
      count += taken_back ? -1 : 1;
      ASSERT_GE(count, 0);
    }
    std::erase_if(told, [](const auto& entry) { return entry.second == 0; });
    EXPECT_EQ(told, happened) << "player " << player->id();
    EXPECT_EQ(player->game.connection().stats().decode_errors, 0);
    EXPECT_EQ(player->game.error(), "");
  }
}

INSTANTIATE_TEST_SUITE_P(, EachDevice,
                         testing::Combine(testing::ValuesIn(device_cases), testing::Bool()),
                         [](const auto& each) {
                           return std::string(std::get<0>(each.param).name) +
                                  (std::get<1>(each.param) ? "_rigid" : "_swept");
                         });

}  // namespace
}  // namespace seamless::client
