// Small levels, and a match with a client's view of what it tells.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/rules/match.hpp"

namespace seamless::sim {

/// A floor at y = 1 with a spawn every metre from x = 2, and then a zone at each of x = 50, 60...
inline SharedLevel track(std::string name, const std::vector<Role>& zones = {Role::goal},
                         SettingChanges settings = {}) {
  Level level{.name = std::move(name), .size = {100, 20}, .settings = std::move(settings)};
  level.terrain.push_back({Polygon::of({{0, 0}, {100, 1}})});
  for (int index = 0; index < 32; ++index) level.spawns.push_back({2.0F + index, 1});
  float x = 50;
  for (const Role role : zones) {
    level.zones.push_back({role, {Polygon::of({{x - 1, 1}, {x + 1, 10}})}, {x, 1}});
    x += 10;
  }
  return compile_level(std::move(level));
}

inline Player player_numbered(int id) {
  return {static_cast<PlayerId>(id), "p" + std::to_string(id), "account" + std::to_string(id)};
}

inline MatchDefinition define(Mode mode, Playlist levels = {track("a")},
                              SettingChanges settings = {}) {
  return {.mode = std::move(mode),
          .level = levels.front(),
          .playlist = std::make_shared<const Playlist>(std::move(levels)),
          .settings = std::move(settings),
          .seed = 7,
          .first_tick = 1000};
}

template <typename Item>
std::vector<Item> news_of(const Match& match, PlayerId recipient = no_body) {
  std::vector<Item> items;
  for (const News& news : match.news()) {
    const Item* item = std::get_if<Item>(&news.item);
    if (item != nullptr && news.recipient == recipient) items.push_back(*item);
  }
  return items;
}

}  // namespace seamless::sim
