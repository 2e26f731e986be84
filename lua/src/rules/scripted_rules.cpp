#include "rules/scripted_rules.hpp"

#include <algorithm>
#include <utility>

#include <seamless/lua/game.hpp>

#include "rules/classes.hpp"
#include "rules/outcomes.hpp"
#include "sim/level/class_catalogue.hpp"
#include "values/callbacks.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

const TableType game_table{
    "Game",
    {"classes", "on_start", "on_join", "on_leave", "on_message", "on_event", "on_touch", "on_enter",
     "on_exit", "on_contact", "on_tick", "on_join_request", "on_away", "on_back"}};

constexpr int cost_of_a_callback = 8;

Limits rules_limits(TimeLimit time) {
  return {limit::rules_instructions, limit::rules_memory_bytes, time};
}

void push_callbacks(lua_State* lua) {
  open_records(lua);
  Sandbox::of(lua).run_script(lua, rules_file);
  Sandbox::of(lua).budget().renew_instructions();
}

}  // namespace

std::vector<sim::ThingClass> check_rules(const sim::Scripts& scripts) {
  std::vector<sim::ThingClass> classes;
  Sandbox(Dialect::rules, rules_limits(offline_time_limit), scripts).enter([&](lua_State* lua) {
    push_callbacks(lua);
    check_callbacks(lua, rules_file, game_table);
    if (lua_getfield(lua, -1, "classes") == LUA_TNIL) return;
    within([] { return "rules.lua: classes"; },
           [&] {
             classes = read_classes(lua, -1);
             sim::validate(classes);
           });
  });
  return classes;
}

ScriptedRules::ScriptedRules(std::shared_ptr<const RulesSource> source)
    : source_(std::move(source)),
      sandbox_(Dialect::rules, rules_limits(source_->time), source_->scripts) {}

template <typename... Arguments>
bool ScriptedRules::call(const char* callback, const Arguments&... arguments) {
  if (sandbox_.take_has_run()) missing_.clear();
  if (std::ranges::find(missing_, callback) != missing_.end()) return false;
  bool exists = false;
  sandbox_.enter([&](lua_State* lua) {
    callbacks_->push(lua);
    exists = lua_getfield(lua, -1, callback) != LUA_TNIL;
    if (!exists) return;
    charge(lua, cost_of_a_callback);
    room_->push(lua);
    (push(lua, arguments), ...);
    sandbox_.call(lua, 1 + sizeof...(arguments));
  });
  if (!exists) missing_.emplace_back(callback);
  return exists;
}

void ScriptedRules::on_start(sim::Room& room) {
  sandbox_.random = &room.random();
  sandbox_.print = [&room](std::string_view line) { room.log(line); };
  sandbox_.enter([&](lua_State* lua) {
    push_callbacks(lua);
    callbacks_.emplace(lua);
    push(lua, RoomView{&room, &source_->mode, &waits_});
    room_.emplace(lua);
  });
  call("on_start");
}

void ScriptedRules::on_join(sim::Room& room, const sim::Player& player) {
  sandbox_.enter([&](lua_State* lua) { remember_player(lua, player); });
  if (!call("on_join", player)) room.spawn(player.id);
}

void ScriptedRules::on_leave(sim::Room& room, const sim::Player& player) {
  call("on_leave", player);
  if (room.player(player.id) != nullptr) return;
  sandbox_.enter([&](lua_State* lua) { forget_player(lua, player.id); });
}

std::optional<std::string> ScriptedRules::on_join_request(sim::Room& /*room*/,
                                                          const sim::Player& player) {
  std::optional<std::string> refusal;
  sandbox_.enter([&](lua_State* lua) {
    callbacks_->push(lua);
    if (lua_getfield(lua, -1, "on_join_request") == LUA_TNIL) return;
    charge(lua, cost_of_a_callback);
    room_->push(lua);
    push_newcomer(lua, player);
    if (!sandbox_.call(lua, 2, 1)) {
      throw std::invalid_argument("on_join_request cannot wait: it must answer at once");
    }
    if (lua_isboolean(lua, -1)) {
      if (lua_toboolean(lua, -1) == 0) refusal = "";
    } else {
      refusal = within([] { return "what on_join_request returns"; },
                       [&] { return read<std::optional<std::string>>(lua, -1); });
    }
  });
  return refusal;
}

void ScriptedRules::on_away(sim::Room& /*room*/, const sim::Player& player) {
  call("on_away", player);
}

void ScriptedRules::on_back(sim::Room& /*room*/, const sim::Player& player) {
  call("on_back", player);
}

void ScriptedRules::on_message(sim::Room& /*room*/, sim::PlayerId sender,
                               std::string_view message) {
  call("on_message", sender, message);
}

void ScriptedRules::on_event(sim::Room& room, const sim::Event& event) {
  call("on_event", EventView{event, &room.level()});
}

void ScriptedRules::on_touch(sim::Room& /*room*/, sim::PlayerId one, sim::PlayerId other) {
  call("on_touch", one, other);
}

void ScriptedRules::on_enter(sim::Room& /*room*/, sim::BodyId sensor, sim::BodyId other) {
  call("on_enter", sensor, other);
}

void ScriptedRules::on_exit(sim::Room& /*room*/, sim::BodyId sensor, sim::BodyId other) {
  call("on_exit", sensor, other);
}

void ScriptedRules::on_contact(sim::Room& /*room*/, const sim::ThingContact& contact) {
  call("on_contact", contact);
}

/// It is the last call of a tick.
void ScriptedRules::on_tick(sim::Room& room) {
  while (!room.has_ended()) {
    const sim::Timers::Action resume = waits_.take_due(room.tick());
    if (!resume) break;
    resume(room);
  }
  if (!room.has_ended()) call("on_tick");
  sandbox_.budget().renew_instructions();
  sandbox_.budget().stopwatch().reset();
}

}  // namespace seamless::lua
