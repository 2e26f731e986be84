#include "values/settings.hpp"

#include "sim/core/setting_keys.hpp"
#include "values/options.hpp"

namespace seamless::lua {
namespace {

/// Calls `visit(name, value)` for each setting whose key is "SECTION.name".
template <typename Visit>
void visit_section(sim::Settings& settings, std::string_view section, Visit visit) {
  for (const sim::SettingKey& setting : keys_of(settings)) {
    if (!setting.key.starts_with(section)) continue;
    // A key is a literal, so its end has a terminator.
    std::visit([&](auto* value) { visit(setting.key.data() + section.size(), *value); },
               setting.value);
  }
}

Pushed push_section(lua_State* lua, sim::Settings settings, std::string_view section) {
  lua_newtable(lua);
  visit_section(settings, section, [&](const char* key, auto value) {
    charge(lua, 8);
    push(lua, value);
    lua_setfield(lua, -2, key);
  });
  return {};
}

std::vector<std::string> player_keys() {
  std::vector<std::string> keys;
  sim::Settings settings;
  visit_section(settings, "player.",
                [&](const char* key, auto /*value*/) { keys.emplace_back(key); });
  return keys;
}

const TableType player_settings_table{"PlayerSettings", player_keys()};

}  // namespace

template <>
const RecordType Record<sim::Settings>::type{
    "Settings",
    {property<&sim::Settings::tick_rate>("tick_rate"),
     property<&sim::Settings::snapshot_rate>("snapshot_rate"),
     property<&sim::Settings::view_distance>("view_distance"),
     property<&sim::Settings::player>("player"),
     property("physics", [](const sim::Settings& self,
                            lua_State* lua) { return push_section(lua, self, "physics."); }),
     property("level", [](const sim::Settings& self,
                          lua_State* lua) { return push_section(lua, self, "level."); }),
     property("input", [](const sim::Settings& self,
                          lua_State* lua) { return push_section(lua, self, "input."); })},
    "set it in game.toml"};

void Convert<sim::PlayerSettings>::push(lua_State* lua, const sim::PlayerSettings& settings) {
  push_section(lua, {.player = settings}, "player.");
}

sim::PlayerSettings read_player_settings(lua_State* lua, int index,
                                         const sim::PlayerSettings& base) {
  const Options options(lua, index, player_settings_table);
  sim::Settings settings{.player = base};
  visit_section(settings, "player.",
                [&](const char* key, auto& value) { options.take(key, value); });
  return settings.player;
}

}  // namespace seamless::lua
