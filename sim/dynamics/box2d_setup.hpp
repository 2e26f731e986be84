#pragma once

namespace seamless::sim {

/// Makes Box2D safe to use from several threads. Linking this also gives Box2D, and with it the
/// whole program, the simulation's own sine and cosine.
void set_up_box2d();

}  // namespace seamless::sim
