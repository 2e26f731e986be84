#include <SDL.h>
#include <gtest/gtest.h>

#include "camera.hpp"
#include "controls.hpp"

namespace seamless::play {
namespace {

TEST(Gamepad, IsFoundWhenPluggedInAndLetsGoWhenPulledOut) {
  ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
  const int index = SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick* pad = SDL_JoystickOpen(index);
  Input input;
  read_controls(input);
  EXPECT_FALSE(input.on_gamepad);

  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 9000);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_BACK, 1);
  read_controls(input);
  EXPECT_EQ(input.buttons, sim::button::left | sim::button::jump);
  EXPECT_TRUE(input.has(Action::toggle_overlay));
  EXPECT_TRUE(input.on_gamepad);

  SDL_JoystickDetachVirtual(index);
  read_controls(input);
  EXPECT_EQ(input.buttons, 0);
  SDL_Quit();
}

class Following : public testing::Test {
 protected:
  Following() {
    scene.level = std::make_shared<sim::Level>(sim::Level{.size = {200, 50}, .spawns = {{1, 1}}});
    scene.player = 2;
    for (const sim::PlayerId id : {1, 2, 5, 9}) {
      scene.names[id] = "Someone";
      scene.bodies.push_back({.id = id, .position = {20.0F * id, 25}});
    }
  }
  sim::PlayerId after(std::vector<Action> actions, float seconds = 0.01F) {
    camera.update(scene, {.actions = std::move(actions)}, seconds, 1);
    return camera.followed();
  }

  Scene scene;
  Camera camera;
};

TEST_F(Following, StaysOnThePlayerWhileItHasABody) {
  EXPECT_EQ(after({Action::right}), 2);
  EXPECT_EQ(camera.view().centre().x, 40);
  scene.bodies[1].position.x = 1;
  after({}, 5);
  EXPECT_NEAR(camera.view().min.x, 0, 0.001);
}

TEST_F(Following, GoesRoundTheRacersWhoAreStillRunning) {
  after({});
  scene.race = {.phase = sim::RacePhase::running,
                .rounds = 1,
                .racers = {{1, {}}, {2, {.place = 1}}, {5, {.place = 2}}, {9, {}}}};
  scene.bodies = {scene.bodies.front()};
  EXPECT_EQ(after({}), 2);
  EXPECT_EQ(after({}, 1.5F), 9);
  EXPECT_EQ(after({Action::right}), 1);
  EXPECT_EQ(after({Action::left}), 9);
}

}  // namespace
}  // namespace seamless::play
