#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <seamless/lua/abilities.hpp>
#include <seamless/lua/game.hpp>

#include "rules/scripted_rules.hpp"
#include "sim/rules/mode_scripts.hpp"

namespace seamless::lua {
namespace {

void add_abilities(sim::ModeScripts& scripts, TimeLimit time) {
  if (std::ranges::count(scripts.all, abilities_file, &sim::Script::name) == 0) return;
  scripts.abilities = scripts_of_abilities(scripts.all);
  if (size_in_bytes(scripts.abilities) > sim::script_limit::bytes_for_clients) {
    throw ScriptError(fmt::format("abilities.lua and what it requires are over {} KiB",
                                  sim::script_limit::bytes_for_clients >> 10U));
  }
  scripts.abilities_hash = sim::hash_scripts(scripts.abilities);
  scripts.make_abilities = [time, shared = std::make_shared<const sim::Scripts>(
                                      scripts.abilities)] { return load_abilities(shared, time); };
}

}  // namespace

sim::Mode with_scripts(sim::Mode mode, sim::Scripts scripts, TimeLimit time) {
  mode.classes = check_rules(scripts);
  mode.make_rules = [source = std::make_shared<const RulesSource>(RulesSource{
                         mode, scripts, time})] { return std::make_unique<ScriptedRules>(source); };
  sim::ModeScripts made_from{.all = std::move(scripts)};
  add_abilities(made_from, time);
  mode.scripts = std::make_shared<const sim::ModeScripts>(std::move(made_from));
  return mode;
}

}  // namespace seamless::lua
