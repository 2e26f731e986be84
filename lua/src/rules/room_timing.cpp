#include <algorithm>
#include <memory>

#include "rules/room.hpp"
#include "sandbox/library.hpp"
#include "values/options.hpp"

namespace seamless::lua {
namespace {

const TableType change_table{"Change", {"tick", "frozen", "push", "active"}};

void schedule(sim::Room& room, sim::BodyId id, Argument table, lua_State* lua) {
  const Options options(lua, table.index, change_table);
  sim::ScheduledChange change{.tick = options.need<sim::Tick>("tick")};
  options.take("frozen", change.frozen);
  options.take("push", change.push);
  options.take("active", change.active);
  room.schedule(id, change);
}

sim::TimerId call_later(RoomView view, double seconds, Argument function, lua_State* lua) {
  if (!lua_isfunction(lua, function.index)) refuse_value(lua, function.index, "a function");
  lua_pushvalue(lua, function.index);
  return view.room->after(seconds, [view, action = std::make_shared<Reference>(lua)](sim::Room&) {
    action->sandbox().enter([&](lua_State* inner) {
      action->push(inner);
      push(inner, view);
      action->sandbox().call(inner, 1);
    });
  });
}

void resume_later(RoomView view, std::optional<double> seconds, lua_State* lua) {
  if (view.waits == nullptr) throw std::invalid_argument("a test cannot wait: use match:run");
  if (lua_isyieldable(lua) == 0) {
    throw std::invalid_argument("room:wait cannot be used within require, table.sort or gsub");
  }
  if (view.waits->size() == sim::thing_limit::timers) {
    throw std::length_error("4,096 coroutines are waiting already");
  }
  const sim::Tick ticks = std::max<sim::Tick>(view.room->ticks_in(seconds.value_or(0)), 1);
  lua_pushthread(lua);
  set_waiting(lua, -1, true);
  view.waits->add(view.room->tick() + ticks,
                  [sleeper = std::make_shared<Reference>(lua)](sim::Room&) {
                    sleeper->sandbox().enter([&](lua_State* inner) {
                      sleeper->push(inner);
                      set_waiting(inner, -1, false);
                      sleeper->sandbox().resume(inner, lua_tothread(inner, -1));
                    });
                  });
}

int wait(lua_State* lua) {
  constexpr int cost_of_a_wait = 250;
  const auto arrange = [](RoomView view, std::optional<double> seconds, lua_State* inner) {
    resume_later(view, seconds, inner);
  };
  method<cost_of_a_wait>("wait", arrange).get(lua);
  return lua_yield(lua, 0);
}

}  // namespace

std::vector<Member> timing_methods() {
  using sim::Room;
  return {
      method<&Room::tick>("tick"),
      method<&Room::ticks_in>("ticks_in"),
      {"wait", wait, true},
      method<50>("after", [](RoomView view, double seconds, Argument function,
                             lua_State* lua) { return call_later(view, seconds, function, lua); }),
      method<200>(
          "cancel",
          [](Room& room, std::optional<sim::TimerId> timer) { room.cancel(timer.value_or(0)); }),
      method<40>("schedule", [](Room& room, sim::BodyId id, Argument table, lua_State* lua) {
        schedule(room, id, table, lua);
      })};
}

}  // namespace seamless::lua
