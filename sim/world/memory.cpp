#include "sim/world/memory.hpp"

#include <algorithm>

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

void Memory::set_base_velocity(Vec2 velocity) {
  const auto steps = [](float speed) {
    return static_cast<std::int16_t>(nearest(std::clamp(speed, -127.0F, 127.0F) * base_per_m_s));
  };
  base = {steps(velocity.x), steps(velocity.y)};
}

void set_mark(BodyState& state, Memory::Mark mark, bool on) {
  Memory memory = Memory::of(state);
  memory.set(mark, on);
  memory.store(state);
}

void make_precise(BodyState& state) {
  Memory memory = Memory::of(state);
  const std::array<float*, 4> numbers = numbers_of(state);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::int64_t steps = nearest(*numbers[index] * steps_per_unit[index]);
    *numbers[index] = static_cast<float>(steps) / steps_per_unit[index];
    memory.fine[index] = static_cast<std::uint8_t>(steps);
  }
  memory.set(Memory::precise, true);
  memory.store(state);
}

void recover_precision(BodyState& state) {
  const Memory memory = Memory::of(state);
  if (!memory.has(Memory::precise)) return;
  const std::array<float*, 4> numbers = numbers_of(state);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    std::int64_t steps = nearest(*numbers[index] * steps_per_unit[index]);
    steps += static_cast<std::int8_t>(memory.fine[index] - steps);
    *numbers[index] = static_cast<float>(steps) / steps_per_unit[index];
  }
}

}  // namespace seamless::sim
