// Abilities, as a player's client predicts them.
#include <gmock/gmock.h>

#include <seamless/lua/game.hpp>

#include "games/game_folder.hpp"
#include "replay/verify.hpp"
#include "sim/core/launches.hpp"
#include "sim/rules/mode_scripts.hpp"
#include "things/observed_room.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
namespace button = sim::button;

constexpr sim::Buttons button_a = 1U << 6U;
constexpr sim::Buttons button_b = 1U << 7U;
const testbed::Faults bad_link{.delay = 75ms, .loss = 0.05};

/// The party's own lobby, with nobody else in it.
ObservedRoom party_lobby(bool rigid) {
  const server::GameFolder folder = server::read_game_folder(SEAMLESS_SOURCE_DIR "/games/party");
  server::Game game = server::make_game(folder.name, folder.scripts, lua::offline_time_limit);
  sim::SettingChanges settings = with_mover(rigid);
  settings.insert(settings.end(), {{"party.bots", "false"}, {"party.min_players", "32"}});
  server::complete_game(game, settings, folder.levels);
  return {game.levels.front()->level, {.mode = game.mode, .settings = settings}};
}

struct Move {
  const char* name;
  sim::Buttons buttons;
};

class PartyMoves : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(Movers, PartyMoves, testing::Bool());

constexpr std::array party_moves{Move{"glide", button::jump}, Move{"pound", button::down},
                                 Move{"hook", button_b}, Move{"bomb", button_a}};

/// What is drawn in the frame in which `buttons` are pressed, on the way down from a jump.
std::vector<sim::Body> frame_of_press(bool rigid, sim::Buttons buttons,
                                      protocol::Duration frame_length) {
  ObservedRoom room = party_lobby(rigid);
  Witness& player = room.join(bad_link);
  player.link.frame_length = frame_length;
  player.buttons = button::jump;
  room->run_for(250ms);
  player.buttons = 0;
  room->run_until([&] { return player.drawn()->velocity.y < -6; });
  player.buttons = buttons;
  player.next_frame();
  return player.picture->bodies;
}

TEST_P(PartyMoves, ShowInTheFrameOfThePress) {
  for (const protocol::Duration frame_length :
       {protocol::from_seconds(1.0 / 60), protocol::from_seconds(1.0 / 144)}) {
    const std::vector<sim::Body> unpressed = frame_of_press(GetParam(), 0, frame_length);
    for (const Move& move : party_moves) {
      const std::vector<sim::Body> pressed = frame_of_press(GetParam(), move.buttons, frame_length);
      if (move.buttons == button_a) {
        EXPECT_EQ(pressed.size(), unpressed.size() + 1);
      } else {
        EXPECT_NE(pressed.front().velocity, unpressed.front().velocity) << move.name;
        EXPECT_NE(pressed.front().position, unpressed.front().position) << move.name;
      }
    }
  }
}

TEST_P(PartyMoves, NeedNextToNoCorrection) {
  for (const Move& move : party_moves) {
    ObservedRoom room = party_lobby(GetParam());
    Witness& player = room.join(bad_link);
    player.corrections_m.clear();
    for (int round = 0; round < 40; ++round) {
      const sim::Buttons way = round / 2 % 2 == 0 ? button::right : button::left;
      for (const auto& [buttons, time] :
           {std::pair(button::jump, 300ms), {0, 60ms}, {move.buttons, 500ms}, {0, 500ms}}) {
        player.buttons = way | buttons;
        room->run_for(time);
      }
    }
    EXPECT_EQ(player.game.abilities_failure(), "");
    EXPECT_LT(quantile(player.corrections_m, 0.99), 0.02) << move.name;
    EXPECT_EQ(server::verify(room.close(), {}), std::nullopt) << move.name;
  }
}

sim::Mode dart_game(const std::string& on_tick) {
  return lua::with_scripts(
      {.name = "darts"},
      {{"abilities.lua", "return { on_tick = function(player, world) " + on_tick + " end }"},
       {"rules.lua", R"(return {
         classes = { dart = { size = { 0.2, 0.2 }, gravity_scale = 0, sensor = true } },
         on_event = function(room, event)
           if event.type == "launched" then room:after(1, function() room:remove(event.subject) end) end
         end })"}});
}

const std::string shoot =
    "if player.pressed.a then player:launch { class = 'dart', velocity = { 20, 0 } } "
    "player:emit('shot') end";

TEST(Launches, AreOneBodyFromThePressToTheirEnd) {
  ObservedRoom room(testbed::flat_level(), {.mode = dart_game(shoot)});
  Witness& player = room.join(bad_link);
  Witness& other = room.join(slow_link);
  const sim::BodyId dart = sim::launched_id(player.id(), 0).body;
  player.buttons = button_a;
  std::vector<float> path;
  for (player.next_frame(); player.drawn(dart) != nullptr; player.next_frame()) {
    ASSERT_EQ(player.picture->bodies.size(), 3U);
    path.push_back(player.drawn(dart)->position.x);
    EXPECT_TRUE(path.size() != 40 || other.drawn(dart) != nullptr);
  }
  ASSERT_GT(path.size(), 60U);
  for (std::size_t frame = 1; frame < path.size(); ++frame) {
    ASSERT_NEAR(path[frame] - path[frame - 1], 20.0 / 60, 0.05) << frame;
  }
  for (int frame = 0; frame < 30; ++frame, player.next_frame())
    ASSERT_EQ(player.drawn(dart), nullptr);
  EXPECT_EQ(player.count(sim::EventType::emitted, player.id()), 1U);
  EXPECT_EQ(player.count(sim::EventType::emitted, player.id(), true), 0U);
  EXPECT_EQ(other.count(sim::EventType::emitted, player.id()), 1U);
}

TEST(Launches, ThatTheServerNeverMadeAreTakenBack) {
  ObservedRoom room(testbed::flat_level(), {.mode = dart_game(shoot)});
  Witness& player = room.join(slow_link);
  player.link.faults.blackout = true;
  player.buttons = button_a;
  room->run_for(50ms);
  player.buttons = 0;
  EXPECT_EQ(player.picture->bodies.size(), 2U);
  room->run_for(1s);
  player.link.faults.blackout = false;
  room->run_for(1s);
  ASSERT_EQ(room.count(sim::EventType::launched, player.id()), 0U);
  EXPECT_EQ(player.picture->bodies.size(), 1U);
  EXPECT_EQ(player.count(sim::EventType::emitted, player.id(), true), 1U);
}

/// A server that runs one script and sends its clients another.
sim::Mode two_faced(const std::string& sent, bool has_its_hash = true) {
  sim::Mode mode = dart_game("");
  sim::ModeScripts scripts = *mode.scripts;
  scripts.abilities = {{"abilities.lua", sent}};
  if (has_its_hash) scripts.abilities_hash = sim::hash_scripts(scripts.abilities);
  mode.scripts = std::make_shared<const sim::ModeScripts>(scripts);
  return mode;
}

TEST(HostileAbilities, LeaveTheClientPlayingWithoutThem) {
  for (const std::string sent :
       {"while true do end", "\x1bLua",
        "return { on_tick = function() while true do pcall(error) end end }",
        "return { on_tick = function() io.open('x') end }",
        "return { on_tick = function(p) p.position = vec(1e20, 0) end }"}) {
    ObservedRoom room(testbed::flat_level(), {.mode = two_faced(sent)});
    Witness& player = room.join(slow_link);
    player.buttons = button::right;
    room->run_for(1s);
    EXPECT_NE(player.game.abilities_failure(), "") << sent;
    EXPECT_GT(player.drawn()->position.x, 8) << sent;
  }
}

TEST(HostileAbilities, MustMatchTheirHash) {
  ObservedRoom room(testbed::flat_level(), {.mode = two_faced("return {}", false)});
  EXPECT_THAT(room.join(slow_link).game.error(), testing::HasSubstr("not those that it announced"));
}

TEST(Abilities, AreFetchedOnceByTheirHash) {
  const std::string padding = "--" + std::string(60'000, 'x') + "\n";
  testbed::Testbed bed({.mode = dart_game(padding)}, testbed::flat());
  const auto cache = std::make_shared<LevelCache>();
  TestPlayer first(bed, bad_link, {.levels = cache});
  ASSERT_TRUE(bed.run_until([&] { return first.game.ready(); }));
  TestPlayer second(bed, bad_link, {.levels = cache});
  ASSERT_TRUE(bed.run_until([&] { return second.game.ready(); }));
  EXPECT_GT(first.link.bytes_received, 60'000U);
  EXPECT_LT(second.link.bytes_received, 10'000U);
}

}  // namespace
}  // namespace seamless::client
