#include <algorithm>
#include <utility>

#include <seamless/lua/abilities.hpp>

#include "abilities/turn.hpp"
#include "sandbox/freezing.hpp"
#include "values/callbacks.hpp"

namespace seamless::lua {
namespace {

const TableType abilities_table{"Abilities", {"on_tick"}};

class ScriptedAbilities final : public sim::Abilities {
 public:
  ScriptedAbilities(std::shared_ptr<const sim::Scripts> scripts, TimeLimit time)
      : scripts_(std::move(scripts)),
        sandbox_(Dialect::abilities,
                 {limit::abilities_instructions, limit::abilities_memory_bytes, time}, *scripts_) {
    sandbox_.random = &random_;
    sandbox_.enter([this](lua_State* lua) { load(lua); });
    sandbox_.print = [this](std::string_view line) {
      if (log) log(line);
    };
  }

  const std::vector<std::string>& loaded() const { return sandbox_.loaded; }

  void begin_frame() override { sandbox_.budget().stopwatch().reset(); }

 private:
  void load(lua_State* lua) {
    open_records(lua);
    sandbox_.run_script(lua, abilities_file);
    sandbox_.is_sealed = true;
    sandbox_.budget().renew_instructions();
    check_callbacks(lua, abilities_file, abilities_table);
    if (lua_getfield(lua, -1, "on_tick") == LUA_TNIL) {
      throw std::invalid_argument(
          "abilities.lua: its table needs a function on_tick(player, world)");
    }
    state_.emplace(lua);
    on_tick_.emplace(lua);
  }

  void on_turn(sim::AbilityTurn& turn) override {
    turn_ = &turn;
    random_ = sim::Random(turn.world().tick() * sim::max_players + turn.player().id);
    sandbox_.budget().renew_instructions();
    sandbox_.enter([this](lua_State* lua) {
      on_tick_->push(lua);
      push(lua, SelfView{&turn_});
      push(lua, WorldView{&turn_});
      sandbox_.call(lua, 2);
      state_->check(lua);
    });
  }

  std::shared_ptr<const sim::Scripts> scripts_;
  /// It follows from the tick and the player, so both ends draw the same.
  sim::Random random_{0};
  sim::AbilityTurn* turn_ = nullptr;
  Sandbox sandbox_;
  std::optional<FrozenState> state_;
  std::optional<Reference> on_tick_;
};

}  // namespace

std::unique_ptr<sim::Abilities> load_abilities(std::shared_ptr<const sim::Scripts> scripts,
                                               TimeLimit time) {
  return std::make_unique<ScriptedAbilities>(std::move(scripts), time);
}

sim::Scripts scripts_of_abilities(const sim::Scripts& scripts) {
  const ScriptedAbilities abilities(std::make_shared<const sim::Scripts>(scripts),
                                    offline_time_limit);
  sim::Scripts needed = scripts;
  std::erase_if(needed, [&](const sim::Script& script) {
    return std::ranges::count(abilities.loaded(), script.name) == 0;
  });
  return needed;
}

}  // namespace seamless::lua
