#pragma once

#include "camera.hpp"
#include "hud/hud.hpp"
#include "paint/sparks.hpp"

namespace seamless::play {

/// Turns scenes into frames.
class View {
 public:
  explicit View(bool overlay) : overlay_(overlay) {}

  void show(Canvas& canvas, const Scene& scene, const Input& input, float elapsed_s);
  sim::PlayerId followed() const { return camera_.followed(); }

 private:
  void paint_world(const Brush& brush, const Scene& scene) const;
  void paint_hud(const Brush& brush, const Scene& scene, const Input& input) const;

  bool overlay_;
  Camera camera_;
  Sparks sparks_;
  Feed feed_;
};

}  // namespace seamless::play
