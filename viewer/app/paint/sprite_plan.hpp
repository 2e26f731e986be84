#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <seamless/client/layout.hpp>

#include "sim/level/box_index.hpp"

namespace seamless::play {

struct Sprite : client::TileSprite {
  float opacity = 1;
  /// The object that it is the tile of, if it is not from a layer.
  std::uint32_t object = sim::no_object;
};

/// Which of a level's tiles stay as they are, and which belong to something that moves or goes.
class SpritePlan {
 public:
  SpritePlan() = default;
  /// It leaves out the tiles of each tileset that has no image.
  SpritePlan(const sim::Level& level, const std::vector<bool>& has_image);

  /// In the order of drawing.
  std::vector<const Sprite*> fixed_in(const sim::Box& area) const;
  /// Those of a device, a platform, a moving hazard or one of the level's bodies, as it starts.
  const std::vector<Sprite>& of(sim::BodyId id) const;
  /// Whether the art already shows this piece of terrain or of a zone.
  bool shows(const sim::Polygon& shape) const;

 private:
  std::vector<Sprite> fixed_;
  sim::BoxIndex fixed_index_;
  sim::BoxIndex foreground_;
  std::map<sim::BodyId, std::vector<Sprite>> owned_;
};

}  // namespace seamless::play
