#include "view.hpp"

#include "paint/painters.hpp"

namespace seamless::play {

void View::show(Canvas& canvas, const Scene& scene, const Input& input, float elapsed_s) {
  if (input.has(Action::toggle_overlay)) overlay_ = !overlay_;
  if (input.has(Action::toggle_fullscreen)) canvas.toggle_fullscreen();
  camera_.update(scene, input, elapsed_s, canvas.size().x / canvas.size().y);
  sparks_.update(scene, elapsed_s);
  feed_.update(scene, elapsed_s);

  const Brush brush(canvas, camera_.view());
  paint_sky(brush);
  if (scene.level) {
    paint_world(brush, scene);
    paint_hud(brush, scene, input);
  }
  if (scene.banner) paint_banner(canvas, *scene.banner);
  canvas.present();
}

void View::paint_world(const Brush& brush, const Scene& scene) const {
  paint_zones(brush, scene, followed());
  paint_terrain(brush, scene);
  paint_bodies(brush, scene);
  sparks_.paint(brush);
  if (overlay_ && scene.confirmed) paint_confirmed_body(brush, *scene.confirmed);
}

void View::paint_hud(const Brush& brush, const Scene& scene, const Input& input) const {
  Canvas& canvas = brush.canvas();
  paint_title(canvas, scene);
  paint_controls(canvas, scene, followed(), input.on_gamepad);
  feed_.paint(canvas);
  if (scene.is_race()) paint_race(brush, scene, followed());
  if (scene.playback) paint_playback(canvas, *scene.playback);
  if (overlay_ && scene.link) paint_link(canvas, scene, *scene.link);
}

}  // namespace seamless::play
