// What a World asks of the numbers that it is given. Each check throws std::invalid_argument.
#pragma once

#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

void require(bool condition, const char* otherwise);
/// False for a vector that is not finite.
bool within(Vec2 vector, float limit);
bool is_velocity(Vec2 velocity);

void check_position(Vec2 position);
void check_velocity(Vec2 velocity);
void check_spin(float spin);
void check_body(const Body& body);
const Settings& checked(const Settings& settings);

}  // namespace seamless::sim
