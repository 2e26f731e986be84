#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "rules/arena.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace seamless::sim {
namespace {

TEST(Match, ASteadyTickAllocatesNothingInAnyBuiltInMode) {
  for (const Mode& mode : built_in_modes()) {
    Match match(define(mode));
    for (int id = 0; id < 8; ++id) match.join(player_numbered(id));
    const auto allocations_in = [&](int ticks) {
      const std::size_t before = allocations;
      for (int tick = 0; tick < ticks; ++tick) {
        const Buttons jump = tick % 40 < 20 ? button::jump : 0;
        const Buttons run = tick % 40 < 20 ? button::right : button::left;
        for (PlayerId id = 0; id < 8; ++id) match.set_buttons(id, run | jump);
        match.step();
      }
      return allocations - before;
    };
    // Past a race's lobby and countdown.
    EXPECT_GT(allocations_in(1200), 0);
    EXPECT_EQ(allocations_in(400), 0) << mode.name;
    EXPECT_EQ(match.world().bodies().size(), 8);
  }
}

}  // namespace
}  // namespace seamless::sim
