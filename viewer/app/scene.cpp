#include "scene.hpp"

#include <algorithm>

namespace seamless::play {

void Scene::take_in(const client::Notice& notice) {
  using enum client::Notice::Kind;
  if (notice.kind == joined) names[notice.player.id] = notice.player.name;
  if (notice.kind == left) names.erase(notice.player.id);
  if (notice.kind == published) race.read(notice.key, notice.text);
  if (notice.kind == stage && notice.new_match) {
    names.clear();
    race = {};
  }
}

const sim::ThingClass& Scene::class_of(const sim::Body& body) const {
  static const sim::ThingClass crate;
  return body.class_id < classes.size() ? classes[body.class_id] : crate;
}

const sim::Crate* Scene::drawn_as(const sim::Body& body) const {
  const std::size_t index = body.id - sim::max_players;
  return body.generation == 0 && index < level->crates.size() ? &level->crates[index] : nullptr;
}

const sim::Body* Scene::find_body(sim::BodyId id) const {
  const auto found = std::ranges::find(bodies, id, &sim::Body::id);
  return found != bodies.end() ? &*found : nullptr;
}

std::string Scene::name_of(sim::PlayerId id) const {
  const auto found = names.find(id);
  const bool named = found != names.end() && !found->second.empty();
  return named ? found->second : "Player " + std::to_string(id + 1);
}

const sim::Racer* Scene::find_racer(sim::PlayerId id) const {
  const auto found = race.racers.find(id);
  return found != race.racers.end() ? &found->second : nullptr;
}

}  // namespace seamless::play
