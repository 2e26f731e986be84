#pragma once

#include "camera.hpp"
#include "hud/hud.hpp"
#include "paint/art.hpp"
#include "paint/sparks.hpp"

namespace seamless::play {

/// Turns scenes into frames.
class View {
 public:
  View(bool overlay, const std::filesystem::path& art_folder)
      : overlay_(overlay), art_(art_folder) {}

  /// From the local player, as the last frame showed it.
  void aim_at_pointer(const Scene& scene, Input& input) const;
  void show(Canvas& canvas, const Scene& scene, const Input& input, float elapsed_s);
  sim::PlayerId followed() const { return camera_.followed(); }

 private:
  void paint_world(const Brush& brush, const Scene& scene, const Input& input) const;
  void paint_hud(const Brush& brush, const Scene& scene, const Input& input) const;

  bool overlay_;
  Art art_;
  Camera camera_;
  Sparks sparks_;
  Feed feed_;
};

}  // namespace seamless::play
