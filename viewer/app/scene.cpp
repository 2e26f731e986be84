#include "scene.hpp"

#include <algorithm>

namespace seamless::play {

void Scene::take_in(const client::Notice& notice) {
  using Kind = client::Notice::Kind;
  if (notice.kind == Kind::joined) names[notice.player.id] = notice.player.name;
  if (notice.kind == Kind::left) names.erase(notice.player.id);
  if (notice.kind == Kind::published) {
    published[notice.key] = notice.text;
    race.read(notice.key, notice.text);
  }
  if (notice.kind == Kind::stage && notice.new_match) {
    names.clear();
    published.clear();
    race = {};
  }
}

void Scene::read_picture(const client::Client& source, sim::PlayerId followed) {
  level = source.level();
  tick = source.tick();
  tick_rate = source.settings().tick_rate;
  bodies.assign(source.bodies().begin(), source.bodies().end());
  if (!std::ranges::equal(classes, source.classes()))
    classes.assign(source.classes().begin(), source.classes().end());
  objects.clear();
  looks.clear();
  for (const auto& [id, name] : names) looks[id] = look_of(source, id);
  for (const sim::Body& body : bodies) {
    if (const sim::LevelObject* object = source.object_of(body.id)) objects[body.id] = object;
    if (!class_of(body).fields.empty()) looks[body.id] = look_of(source, body.id);
  }
  devices.clear();
  carried.clear();
  for (const sim::LevelDevice& device : level->devices) {
    devices.push_back(source.device(devices.size()).value_or(sim::DeviceState{}));
    if (device.role == sim::Role::pickup) carried.try_emplace(device.kind);
  }
  for (auto& [kind, count] : carried) count = source.carried(followed, kind);
  for (const std::string_view name : lines_of("hud.fields")) {
    carried[std::string(name)] = field_or<std::int64_t>(source, followed, name, 0);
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

std::string Scene::value_of(std::string_view key) const {
  const auto found = published.find(key);
  return found != published.end() ? found->second : "";
}

std::vector<std::string_view> Scene::lines_of(std::string_view key) const {
  const auto found = published.find(key);
  std::string_view rest = found != published.end() ? found->second : std::string_view();
  std::vector<std::string_view> lines;
  while (!rest.empty() && lines.size() < sim::max_players) {
    lines.push_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(lines.back().size() + 1, rest.size()));
  }
  return lines;
}

Look Scene::look(sim::BodyId id) const {
  const auto found = looks.find(id);
  return found != looks.end() ? found->second : Look{};
}

Colour Scene::colour_of(sim::BodyId id, Colour usual) const {
  return {look(id).colour.value_or(usual.rgb)};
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
