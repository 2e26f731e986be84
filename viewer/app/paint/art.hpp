#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "paint/brush.hpp"
#include "paint/sprite_plan.hpp"
#include "scene.hpp"

namespace seamless::play {

/// The level's own tiles, as far as their images are at hand. What it cannot paint is left to the
/// painters of shapes.
class Art {
 public:
  /// With no folder, it paints nothing.
  explicit Art(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Loads the images of a new level, and says on standard error which of them it cannot.
  void update(Canvas& canvas, const Scene& scene);

  /// All that never changes.
  void paint_scenery(const Brush& brush, const Scene& scene) const;
  bool shows(const sim::Polygon& shape) const { return plan_.shows(shape); }
  bool has_tile_on(const sim::Polygon& shape) const {
    return !plan_.fixed_in(shape.bounds()).empty();
  }
  /// Each returns false if there are no tiles for it. This one is for a device or a mover.
  bool paint_part(const Brush& brush, sim::BodyId id, const Placement& placement,
                  float opacity = 1) const;
  bool paint_body(const Brush& brush, const Scene& scene, const sim::Body& body) const;

 private:
  std::optional<Canvas::ImageId> load(Canvas& canvas, const sim::LevelTileset& tileset) const;
  void paint(const Brush& brush, const client::TileSprite& sprite, const Placement& placement,
             float opacity) const;

  std::filesystem::path folder_;
  std::shared_ptr<const sim::Level> level_;
  /// By tileset.
  std::vector<std::optional<Canvas::ImageId>> images_;
  SpritePlan plan_;
};

}  // namespace seamless::play
