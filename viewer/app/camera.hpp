#pragma once

#include "controls.hpp"
#include "scene.hpp"

namespace seamless::play {

/// Follows the local player or, while that has no body, another.
class Camera {
 public:
  static constexpr float view_height_m = 20;

  void update(const Scene& scene, const Input& input, float elapsed_s, float aspect_ratio);

  /// `no_body` in an empty room.
  sim::PlayerId followed() const { return followed_; }
  /// The part of the level that fills the window.
  const sim::Box& view() const { return view_; }

 private:
  void choose(const Scene& scene, const Input& input, float elapsed_s);

  sim::PlayerId followed_ = sim::no_body;
  float missing_s_ = 0;
  /// The level in which it last found a body to follow.
  const sim::Level* settled_in_ = nullptr;
  sim::Box view_;
};

}  // namespace seamless::play
