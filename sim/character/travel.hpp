#pragma once

#include <cmath>

namespace seamless::sim {

/// Motion along one axis, integrated exactly so that the tick rate makes no difference.
struct Travel {
  float speed = 0;
  float distance = 0;

  /// Goes on for `duration`, changing speed at `rate` until it is `target`.
  void approach(float target, float rate, float duration) {
    const float change = target - speed;
    if (std::abs(change) > rate * duration) {
      const float reached = speed + std::copysign(rate * duration, change);
      distance += (speed + reached) / 2 * duration;
      speed = reached;
    } else {
      const float changing = change == 0 ? 0 : std::abs(change) / rate;
      distance += target * duration - change / 2 * changing;
      speed = target;
    }
  }
};

}  // namespace seamless::sim
