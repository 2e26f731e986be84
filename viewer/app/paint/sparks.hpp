#pragma once

#include <vector>

#include <seamless/sim/random.hpp>

#include "paint/brush.hpp"
#include "scene.hpp"

namespace seamless::play {

/// Bursts of colour where events happen.
class Sparks {
 public:
  void update(const Scene& scene, float elapsed_s);
  void paint(const Brush& brush) const;

 private:
  struct Spark {
    Vec2 position;
    Vec2 velocity;
    Colour colour;
    float left_s;
  };

  struct Wave {
    Vec2 centre;
    float radius = 0;
    /// From 0 to 1.
    float age = 0;
  };

  void mark(const Scene& scene, const sim::Event& event);
  void burst(Vec2 centre, Colour colour, int count, float speed);

  sim::Random random_{1};
  std::vector<Spark> sparks_;
  std::vector<Wave> waves_;
};

}  // namespace seamless::play
