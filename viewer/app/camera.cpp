#include "camera.hpp"

#include <algorithm>
#include <cmath>

namespace seamless::play {
namespace {

/// A server takes a round trip to bring a distant player into view.
constexpr float patience_s = 1;
/// How long the camera takes to catch up by two thirds, and how far it looks ahead.
constexpr sim::Vec2 lag_s{0.18F, 0.25F};
constexpr float look_ahead_s = 0.3F;
constexpr float headroom_m = 2.5F;
/// Shown below the level, so that the controls do not cover its floor.
constexpr float footing_m = 1.5F;

bool may_have_body(const Scene& scene, sim::PlayerId id) {
  if (scene.find_body(id) != nullptr) return true;
  if (id == scene.player) return false;
  if (!scene.is_race() || scene.race.phase == sim::RacePhase::lobby) return true;
  const sim::Racer* racer = scene.find_racer(id);
  return racer != nullptr && racer->place == 0 && racer->knocked_out_in == 0;
}

sim::PlayerId neighbour(const Scene& scene, sim::PlayerId from, bool backwards) {
  const std::size_t step = backwards ? sim::max_players - 1 : 1;
  for (std::size_t i = 1; i <= sim::max_players; ++i) {
    const auto id = static_cast<sim::PlayerId>((from + i * step) % sim::max_players);
    if (scene.names.contains(id) && may_have_body(scene, id)) return id;
  }
  return sim::no_body;
}

/// Keeps the view within the level, or centres a level that is smaller than the view.
float within(float centre, float half_view, float least, float most) {
  if (most - least < 2 * half_view) return (least + most) / 2;
  return std::clamp(centre, least + half_view, most - half_view);
}

}  // namespace

void Camera::choose(const Scene& scene, const Input& input, float elapsed_s) {
  if (scene.find_body(scene.player) != nullptr) {
    followed_ = scene.player;
    missing_s_ = 0;
    return;
  }
  missing_s_ = scene.find_body(followed_) != nullptr ? 0 : missing_s_ + elapsed_s;
  const bool backwards = !scene.playback && input.has(Action::left);
  const bool forwards =
      (!scene.playback && input.has(Action::right)) || input.has(Action::next_player);
  if (backwards || forwards || missing_s_ > patience_s || !scene.names.contains(followed_)) {
    followed_ = neighbour(scene, followed_, backwards);
    missing_s_ = 0;
  }
}

void Camera::update(const Scene& scene, const Input& input, float elapsed_s, float aspect_ratio) {
  choose(scene, input, elapsed_s);
  const sim::Vec2 size{view_height_m * aspect_ratio, view_height_m};
  sim::Vec2 centre = view_.centre();
  if (scene.level) {
    const bool settled = settled_in_ == scene.level.get();
    const sim::Body* body = scene.find_body(followed_);
    sim::Vec2 target = settled ? centre : scene.level->spawns.front();
    if (body != nullptr) {
      target = body->position + sim::Vec2{body->velocity.x * look_ahead_s, headroom_m};
      settled_in_ = scene.level.get();
    }
    target = {within(target.x, size.x / 2, 0, scene.level->size.x),
              within(target.y, size.y / 2, -footing_m, scene.level->size.y)};
    const sim::Vec2 away = centre - target;
    const bool cut = !settled || length(away) > size.x;
    centre = cut ? target
                 : target + sim::Vec2{away.x * std::exp(-elapsed_s / lag_s.x),
                                      away.y * std::exp(-elapsed_s / lag_s.y)};
  }
  view_ = sim::Box::around(centre, size);
}

}  // namespace seamless::play
