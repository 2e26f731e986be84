#include "view.hpp"

#include <cmath>

#include "paint/painters.hpp"

namespace seamless::play {

void View::aim_at_pointer(const Scene& scene, Input& input) const {
  const sim::Body* own = scene.find_body(scene.player);
  if (!input.pointer || own == nullptr) return;
  const Box& view = camera_.view();
  const Vec2 way = view.min +
                   Vec2{input.pointer->x * view.size().x, input.pointer->y * view.size().y} -
                   own->position;
  input.aim = std::atan2(way.y, way.x);
}

void View::show(Canvas& canvas, const Scene& scene, const Input& input, float elapsed_s) {
  if (input.has(Action::toggle_overlay)) overlay_ = !overlay_;
  if (input.has(Action::toggle_fullscreen)) canvas.toggle_fullscreen();
  camera_.update(scene, input, elapsed_s, canvas.size().x / canvas.size().y);
  art_.update(canvas, scene);
  sparks_.update(scene, elapsed_s);
  feed_.update(scene, elapsed_s);

  const Brush brush(canvas, camera_.view());
  paint_sky(brush);
  if (scene.level) {
    paint_world(brush, scene, input);
    paint_hud(brush, scene, input);
  }
  if (scene.banner) paint_banner(canvas, *scene.banner);
  canvas.present();
}

void View::paint_world(const Brush& brush, const Scene& scene, const Input& input) const {
  art_.paint_scenery(brush, scene);
  paint_zones(brush, scene, art_, followed());
  paint_terrain(brush, scene, art_);
  paint_devices(brush, scene, art_);
  paint_things(brush, scene, art_);
  paint_characters(brush, scene, art_);
  const sim::Body* own = scene.find_body(scene.player);
  if (scene.input.aim && own != nullptr) paint_aim(brush, *own, input.aim);
  sparks_.paint(brush);
  if (overlay_ && scene.confirmed) paint_confirmed_body(brush, *scene.confirmed);
}

void View::paint_hud(const Brush& brush, const Scene& scene, const Input& input) const {
  Canvas& canvas = brush.canvas();
  paint_title(canvas, scene);
  paint_controls(canvas, scene, followed(), input.on_gamepad);
  paint_carried(canvas, scene);
  feed_.paint(canvas);
  if (scene.is_race()) paint_race(brush, scene, followed());
  paint_published(canvas, scene, followed());
  if (scene.playback) paint_playback(canvas, *scene.playback);
  if (overlay_ && scene.link) paint_link(canvas, scene, *scene.link);
}

}  // namespace seamless::play
