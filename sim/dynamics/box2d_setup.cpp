#include "sim/dynamics/box2d_setup.hpp"

#include <cmath>

#include <box2d/b2_world.h>

#include "sim/core/trigonometry.hpp"
#include "sim/dynamics/fixtures.hpp"

// Box2D 2.4 turns its bodies with the C library's functions, and has no hook for others. The linker
// prefers these to the library's, whether Box2D is linked statically or dynamically.
extern "C" {

#pragma GCC visibility push(default)
float(sinf)(float angle) noexcept(noexcept(sinf(0))) {
  return seamless::sim::direction_of(angle).y;
}
float(cosf)(float angle) noexcept(noexcept(cosf(0))) {
  return seamless::sim::direction_of(angle).x;
}
void(sincosf)(float angle, float* sine, float* cosine) noexcept(noexcept(sinf(0))) {
  const seamless::sim::Vec2 direction = seamless::sim::direction_of(angle);
  *sine = direction.y;
  *cosine = direction.x;
}
#pragma GCC visibility pop
}
#ifdef __APPLE__
// There Box2D is always linked in, and Zig's linker takes no list of exports.
asm(".private_extern _sinf, _cosf, _sincosf");
#endif

namespace seamless::sim {
namespace {

/// Box2D fills a global table, without a lock, when the first contact is made.
bool make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  for (int count = 0; count < 2; ++count) {
    add_thing_fixture(*world.CreateBody(&definition), {.size = {1, 1}},
                      {category::free_body, 0, 1});
  }
  world.Step(1, 1, 1);
  return true;
}

}  // namespace

void set_up_box2d() { [[maybe_unused]] static const bool done = make_first_contact(); }

}  // namespace seamless::sim
