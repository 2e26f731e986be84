#include "controls.hpp"

#include <array>
#include <cmath>

#include <SDL.h>

namespace seamless::play {
namespace {

/// Keys go by position, so that WASD is under the same fingers on every layout.
template <typename Meaning>
struct Binding {
  Meaning meaning;
  std::array<SDL_Scancode, 3> keys;
  SDL_GameControllerButton pad = SDL_CONTROLLER_BUTTON_INVALID;

  bool is_pressed_in(const SDL_Event& event) const {
    if (event.type == SDL_CONTROLLERBUTTONDOWN) return event.cbutton.button == pad;
    return event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
           event.key.keysym.scancode != SDL_SCANCODE_UNKNOWN &&
           std::ranges::find(keys, event.key.keysym.scancode) != keys.end();
  }
};

constexpr auto button_bindings = std::to_array<Binding<sim::Buttons>>({
    {sim::button::left, {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {sim::button::right, {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {sim::button::up, {SDL_SCANCODE_UP, SDL_SCANCODE_W}, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {sim::button::down, {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {sim::button::jump, {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z}, SDL_CONTROLLER_BUTTON_A},
    {sim::button::dash,
     {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT, SDL_SCANCODE_X},
     SDL_CONTROLLER_BUTTON_X},
    {button_a, {SDL_SCANCODE_C, SDL_SCANCODE_J}, SDL_CONTROLLER_BUTTON_B},
    {button_b, {SDL_SCANCODE_V, SDL_SCANCODE_K}, SDL_CONTROLLER_BUTTON_Y},
});

constexpr auto action_bindings = std::to_array<Binding<Action>>({
    {Action::quit, {SDL_SCANCODE_ESCAPE}},
    {Action::toggle_overlay, {SDL_SCANCODE_F1, SDL_SCANCODE_N}, SDL_CONTROLLER_BUTTON_BACK},
    {Action::toggle_fullscreen, {SDL_SCANCODE_F11}},
    {Action::retry, {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}, SDL_CONTROLLER_BUTTON_START},
    {Action::left, {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {Action::right, {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {Action::next_player, {SDL_SCANCODE_TAB}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {Action::pause, {SDL_SCANCODE_SPACE}, SDL_CONTROLLER_BUTTON_A},
    {Action::faster, {SDL_SCANCODE_UP, SDL_SCANCODE_W}, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {Action::slower, {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {Action::restart, {SDL_SCANCODE_HOME}, SDL_CONTROLLER_BUTTON_Y},
});

/// Of 32,767. Up and down take more, so that running does not grab ladders.
constexpr int stick_sideways = 10000;
constexpr int stick_upright = 18000;

/// A stick at rest may lean by this share of its travel.
constexpr float dead_zone = 0.2F;

sim::Buttons held_on_mouse(Uint32 mask) {
  return ((mask & SDL_BUTTON_LMASK) != 0 ? button_a : 0) |
         ((mask & SDL_BUTTON_RMASK) != 0 ? button_b : 0);
}

sim::Vec2 tilt_of(sim::Buttons buttons) {
  const auto held = [buttons](sim::Buttons button) {
    return (buttons & button) != 0 ? 1.0F : 0.0F;
  };
  return {held(sim::button::right) - held(sim::button::left),
          held(sim::button::up) - held(sim::button::down)};
}

/// It grows from nothing at the edge of the dead zone.
sim::Vec2 tilt_of(SDL_GameController* pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
  const auto share = [pad](SDL_GameControllerAxis axis) {
    return static_cast<float>(SDL_GameControllerGetAxis(pad, axis)) / SDL_JOYSTICK_AXIS_MAX;
  };
  const sim::Vec2 tilt{share(x), -share(y)};
  const float travel = length(tilt);
  return travel > dead_zone ? tilt * ((travel - dead_zone) / (1 - dead_zone) / travel)
                            : sim::Vec2{};
}

void follow_mouse(const SDL_MouseMotionEvent& motion, Input& input) {
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(SDL_GetWindowFromID(motion.windowID), &width, &height);
  input.pointer = {static_cast<float>(motion.x) / width, 1 - static_cast<float>(motion.y) / height};
}

sim::Buttons held_on_keyboard() {
  const Uint8* down = SDL_GetKeyboardState(nullptr);
  sim::Buttons buttons = 0;
  for (const auto& binding : button_bindings) {
    for (const SDL_Scancode key : binding.keys) {
      if (key != SDL_SCANCODE_UNKNOWN && down[key] != 0) buttons |= binding.meaning;
    }
  }
  return buttons;
}

sim::Buttons held_on(SDL_GameController* pad) {
  sim::Buttons buttons = 0;
  for (const auto& binding : button_bindings) {
    if (SDL_GameControllerGetButton(pad, binding.pad) != 0) buttons |= binding.meaning;
  }
  const int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
  const int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
  if (x < -stick_sideways) buttons |= sim::button::left;
  if (x > stick_sideways) buttons |= sim::button::right;
  if (y < -stick_upright) buttons |= sim::button::up;
  if (y > stick_upright) buttons |= sim::button::down;
  return buttons;
}

void take_event(const SDL_Event& event, Input& input) {
  if (event.type == SDL_QUIT) input.actions.push_back(Action::quit);
  if (event.type == SDL_KEYDOWN) input.on_gamepad = false;
  if (event.type == SDL_MOUSEMOTION) follow_mouse(event.motion, input);
  if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button <= SDL_BUTTON_RIGHT)
    input.buttons |= held_on_mouse(SDL_BUTTON(event.button.button));
  if (event.type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event.cdevice.which);
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
  }
  for (const auto& binding : action_bindings) {
    if (binding.is_pressed_in(event)) input.actions.push_back(binding.meaning);
  }
  // A tap may be over before the frame looks at what is held.
  for (const auto& binding : button_bindings) {
    if (binding.is_pressed_in(event)) input.buttons |= binding.meaning;
  }
}

}  // namespace

void read_controls(Input& input) {
  input.buttons = 0;
  input.actions.clear();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) take_event(event, input);

  input.buttons |= held_on_keyboard() | held_on_mouse(SDL_GetMouseState(nullptr, nullptr));
  sim::Vec2 analog;
  for (int index = 0; index < SDL_NumJoysticks(); ++index) {
    auto* pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    if (pad == nullptr) continue;
    const sim::Buttons held = held_on(pad);
    input.buttons |= held;
    if (held != 0) input.on_gamepad = true;
    analog += tilt_of(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    const sim::Vec2 aim = tilt_of(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    if (aim == sim::Vec2{}) continue;
    input.aim = std::atan2(aim.y, aim.x);
    input.pointer.reset();
  }
  input.stick = analog != sim::Vec2{} ? analog : tilt_of(input.buttons);
}

}  // namespace seamless::play
