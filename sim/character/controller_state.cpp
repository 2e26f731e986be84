#include "sim/character/controller_state.hpp"

#include <algorithm>
#include <cmath>

namespace seamless::sim {
namespace {

// Eight bits of these steps span two of a snapshot's (1/256 m and 1/64 m/s), so the nearest
// number with the right bits is the right one however the snapshot was rounded.
constexpr std::array<float, 4> steps_per_unit{32768, 32768, 8192, 8192};

std::array<float*, 4> numbers_of(Body& body) {
  return {&body.position.x, &body.position.y, &body.velocity.x, &body.velocity.y};
}

std::int64_t nearest(double number) {
  return static_cast<std::int64_t>(number + std::copysign(0.5, number));
}

}  // namespace

void ControllerState::set_base_velocity(Vec2 velocity) {
  const auto steps = [](float speed) {
    return static_cast<std::int16_t>(nearest(std::clamp(speed, -127.0F, 127.0F) * base_per_m_s));
  };
  base = {steps(velocity.x), steps(velocity.y)};
}

void ControllerState::count_down() {
  const auto tick_off = [](auto& timer) { timer -= timer > 0 ? 1 : 0; };
  tick_off(coyote_ticks);
  tick_off(jump_buffer_ticks);
  tick_off(no_steering_ticks);
  tick_off(dash_ticks);
  tick_off(dash_cooldown_ticks);
}

void set_mark(Thing& thing, ControllerState::Mark mark, bool on) {
  ControllerState state = ControllerState::of(thing);
  state.set(mark, on);
  state.store(thing);
}

void make_precise(Thing& thing) {
  ControllerState state = ControllerState::of(thing);
  const std::array<float*, 4> numbers = numbers_of(thing);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::int64_t steps = nearest(*numbers[index] * steps_per_unit[index]);
    *numbers[index] = static_cast<float>(steps) / steps_per_unit[index];
    state.fine[index] = static_cast<std::uint8_t>(steps);
  }
  state.set(ControllerState::precise, true);
  state.store(thing);
}

void recover_precision(Thing& thing) {
  const ControllerState state = ControllerState::of(thing);
  if (!state.has(ControllerState::precise)) return;
  const std::array<float*, 4> numbers = numbers_of(thing);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    std::int64_t steps = nearest(*numbers[index] * steps_per_unit[index]);
    steps += static_cast<std::int8_t>(state.fine[index] - steps);
    *numbers[index] = static_cast<float>(steps) / steps_per_unit[index];
  }
}

}  // namespace seamless::sim
