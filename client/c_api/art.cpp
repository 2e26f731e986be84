// The map as the designer drew it: objects, tilesets and tiles.
#include <seamless/client/layout.hpp>

#include "handle.hpp"

using namespace seamless;
using namespace seamless::c_api;

namespace {

bool deliver_tile(seamless_tile* destination, const std::optional<client::TileSprite>& sprite) {
  if (!sprite) return false;
  const int flips = (sprite->flip_x ? SEAMLESS_FLIP_X : 0) |
                    (sprite->flip_y ? SEAMLESS_FLIP_Y : 0) |
                    (sprite->flip_diagonal ? SEAMLESS_FLIP_DIAGONAL : 0);
  return deliver(destination, {.tileset = sprite->tileset,
                               .index = sprite->index,
                               .flips = number_of(flips),
                               .source_x = sprite->source_x,
                               .source_y = sprite->source_y,
                               .source_width = sprite->source_width,
                               .source_height = sprite->source_height,
                               .x = sprite->centre.x,
                               .y = sprite->centre.y,
                               .width = sprite->size.x,
                               .height = sprite->size.y,
                               .angle = sprite->angle});
}

}  // namespace

bool seamless_object_at(const seamless_client* client, size_t index, seamless_object* object) {
  const sim::LevelObject* found = element_at(client, &sim::Level::objects, index);
  return found != nullptr &&
         deliver(object, {.id = found->id.c_str(),
                          .class_name = found->class_name.c_str(),
                          .name = found->name.c_str(),
                          .layer = found->layer.c_str(),
                          .shape = number_of(found->shape),
                          .x = found->position.x,
                          .y = found->position.y,
                          .width = found->size.x,
                          .height = found->size.y,
                          .angle = found->angle,
                          .point_count = number_of(found->points.size()),
                          .property_count = number_of(found->properties.size())});
}

bool seamless_object_point_at(const seamless_client* client, size_t object, size_t index,
                              seamless_point* point) {
  const sim::LevelObject* owner = element_at(client, &sim::Level::objects, object);
  const sim::Vec2* found = owner != nullptr ? element_at(owner->points, index) : nullptr;
  return found != nullptr && deliver(point, {.x = found->x, .y = found->y});
}

bool seamless_get_object_tile(const seamless_client* client, size_t object, seamless_tile* tile) {
  const sim::LevelObject* owner = element_at(client, &sim::Level::objects, object);
  return owner != nullptr && deliver_tile(tile, client::sprite_of(*owner, *client->level));
}

bool seamless_tileset_at(const seamless_client* client, size_t index, seamless_tileset* tileset) {
  const sim::LevelTileset* found = element_at(client, &sim::Level::tilesets, index);
  return found != nullptr && deliver(tileset, {.name = found->name.c_str(),
                                               .image = found->image.c_str(),
                                               .tile_count = found->tile_count,
                                               .columns = found->columns,
                                               .tile_width = found->tile_width,
                                               .tile_height = found->tile_height,
                                               .margin = found->margin,
                                               .spacing = found->spacing});
}

bool seamless_tile_layer_at(const seamless_client* client, size_t index,
                            seamless_tile_layer* layer) {
  const sim::LevelTileLayer* found = element_at(client, &sim::Level::tile_layers, index);
  return found != nullptr && deliver(layer, {.name = found->name.c_str(),
                                             .tile_count = found->cells.size(),
                                             .visible = number_of(found->visible),
                                             .opacity = found->opacity});
}

bool seamless_tile_at(const seamless_client* client, size_t layer, size_t index,
                      seamless_tile* tile) {
  const sim::LevelTileLayer* owner = element_at(client, &sim::Level::tile_layers, layer);
  return owner != nullptr && index < owner->cells.size() &&
         deliver_tile(tile, client::sprite_of(owner->cells[index], *client->level));
}
