// The controller turns buttons into an Intent, and knows nothing of the mover that carries it out.
#pragma once

#include "sim/character/character.hpp"
#include "sim/character/tracer.hpp"
#include "sim/core/event_log.hpp"

namespace seamless::sim {

/// No less than the character can move by itself in the coming tick.
float reach_of(const Thing& thing, const Character& character, const Settings& settings);

/// How far to the right a dash is about to take it in the coming tick. 0 if it will not dash.
float coming_dash(const Thing& thing, const Character& character, int tick_rate);

/// Sets the intent of the character's turn, and returns the ground that it is to walk on. The
/// tracer may be moved a little, as on to that ground.
Hit decide(Thing& thing, Character& character, Tracer& tracer, const Settings& settings,
           EventLog& events);

}  // namespace seamless::sim
