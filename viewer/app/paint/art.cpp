#include "paint/art.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

#include <fmt/format.h>

#include "paint/image.hpp"

namespace seamless::play {
namespace {

/// In pixels. It keeps the tile next door in the image out of this one's edge.
constexpr float bleed_px = 0.02F;

/// The point of the image that shows at a corner, given from 0 to 1 with y down.
Vec2 source_of(const client::TileSprite& sprite, Vec2 corner) {
  if (sprite.flip_y) corner.y = 1 - corner.y;
  if (sprite.flip_x) corner.x = 1 - corner.x;
  if (sprite.flip_diagonal) std::swap(corner.x, corner.y);
  const auto within = [](float share, std::uint32_t start, std::uint32_t size) {
    return static_cast<float>(start) + bleed_px + share * (static_cast<float>(size) - 2 * bleed_px);
  };
  return {within(corner.x, sprite.source_x, sprite.source_width),
          within(corner.y, sprite.source_y, sprite.source_height)};
}

}  // namespace

void Art::update(Canvas& canvas, const Scene& scene) {
  if (folder_.empty() || std::exchange(level_, scene.level) == scene.level || !level_) return;
  canvas.forget_images();
  images_.clear();
  std::vector<bool> has_image;
  for (const sim::LevelTileset& tileset : level_->tilesets) {
    has_image.push_back(images_.emplace_back(load(canvas, tileset)).has_value());
  }
  plan_ = SpritePlan(*level_, has_image);
}

std::optional<Canvas::ImageId> Art::load(Canvas& canvas, const sim::LevelTileset& tileset) const
    try {
  if (tileset.image.empty()) return std::nullopt;
  const std::optional<std::filesystem::path> file = find_image(folder_, tileset.image);
  if (!file)
    throw std::runtime_error("it is not in " + folder_.string() +
                             ". Give --art a folder that holds it");
  return canvas.load_image(*file);
} catch (const std::runtime_error& problem) {
  fmt::print(stderr, "Drawing shapes in place of the image {:?}: {}.\n", tileset.image,
             problem.what());
  return std::nullopt;
}

void Art::paint_scenery(const Brush& brush, const Scene& scene) const {
  for (const Sprite* sprite : plan_.fixed_in(brush.view())) {
    // An object of a class that the game declares marks where its rules put a thing.
    const bool is_marker =
        sprite->object != sim::no_object &&
        std::ranges::count(scene.classes, level_->objects[sprite->object].class_name,
                           &sim::ThingClass::name) > 0;
    if (!is_marker) paint(brush, *sprite, {}, sprite->opacity);
  }
}

bool Art::paint_part(const Brush& brush, sim::BodyId id, const Placement& placement,
                     float opacity) const {
  for (const Sprite& sprite : plan_.of(id))
    paint(brush, sprite, placement, sprite.opacity * opacity);
  return !plan_.of(id).empty();
}

bool Art::paint_body(const Brush& brush, const Scene& scene, const sim::Body& body) const {
  if (!level_) return false;
  if (const sim::Crate* drawn = scene.drawn_as(body)) {
    const float angle = body.angle - drawn->angle;
    return paint_part(brush, body.id,
                      {body.position - Placement{{}, angle}(drawn->position), angle});
  }
  const auto object = scene.objects.find(body.id);
  if (object == scene.objects.end()) return false;
  std::optional<client::TileSprite> sprite = client::sprite_of(*object->second, *level_);
  if (!sprite || !images_[sprite->tileset]) return false;
  sprite->centre = body.position;
  sprite->angle = body.angle;
  sprite->flip_x = sprite->flip_x != body.has(sim::body_flag::facing_left);
  paint(brush, *sprite, {}, 1);
  return true;
}

void Art::paint(const Brush& brush, const client::TileSprite& sprite, const Placement& placement,
                float opacity) const {
  const std::optional<Canvas::ImageId>& image = images_[sprite.tileset];
  if (!image) return;
  const Placement in_level{sprite.centre, sprite.angle};
  std::array<Canvas::ImageCorner, 4> corners;
  std::ranges::transform(
      std::array<Vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}, corners.begin(), [&](Vec2 corner) {
        const Vec2 arm{(corner.x - 0.5F) * sprite.size.x, (0.5F - corner.y) * sprite.size.y};
        return Canvas::ImageCorner{brush.to_canvas(placement(in_level(arm))),
                                   source_of(sprite, corner)};
      });
  brush.canvas().image(*image, corners, opacity);
}

}  // namespace seamless::play
