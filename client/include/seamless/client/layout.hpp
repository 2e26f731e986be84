// Where to draw a level's tiles and joints. docs/client.md is the guide.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <seamless/sim/level.hpp>

namespace seamless::client {

/// A part of a tileset's image, and where it goes.
struct TileSprite {
  /// An index into `Level::tilesets`, and the tile's place within that.
  std::uint32_t tileset = 0;
  std::uint32_t index = 0;
  /// In pixels, from the image's top left.
  std::uint32_t source_x = 0;
  std::uint32_t source_y = 0;
  std::uint32_t source_width = 0;
  std::uint32_t source_height = 0;
  /// The diagonal flip, which swaps the image's x and y, comes first.
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;
  sim::Vec2 centre;
  /// In metres, once it is flipped.
  sim::Vec2 size;
  /// In radians, counter-clockwise, about the centre.
  float angle = 0;
};

/// Each is empty if there is no tile, or if none of the level's tilesets has it.
std::optional<TileSprite> sprite_of(const sim::LevelTileLayer::Cell& cell, const sim::Level& level);
std::optional<TileSprite> sprite_of(const sim::LevelObject& object, const sim::Level& level);

struct JointEnds {
  sim::Vec2 first;
  sim::Vec2 second;
};

/// Where a joint holds its bodies now. Empty unless they are among `bodies`, which ascend by id.
std::optional<JointEnds> ends_of(const sim::LevelJoint& joint, const sim::Level& level,
                                 std::span<const sim::Body> bodies);

}  // namespace seamless::client
