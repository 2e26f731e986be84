#include "testing/test_match.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/room.hpp"
#include "sandbox/library.hpp"
#include "values/input.hpp"
#include "values/options.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

const TableType setup_table{"Setup", {"level", "seed", "seats", "options", "settings"}};

/// With a test's budget, that is over four hours of play.
constexpr int cost_of_a_tick = 100;

void add_changes(lua_State* lua, int table, const char* key, const std::string& prefix,
                 sim::SettingChanges& changes) {
  if (lua_getfield(lua, table, key) == LUA_TNIL) return;
  const int given = lua_gettop(lua);
  for (const std::string& name : read_names(lua, given)) {
    lua_getfield(lua, given, name.c_str());
    changes.push_back({prefix + name, std::string(push_as_text(lua, -1))});
    lua_settop(lua, given);
  }
}

void start(TestMatch& test, Argument table, lua_State* lua) {
  if (test.match)
    throw std::invalid_argument("match:start must be the first thing that a test does");
  const Options options(lua, table.index, setup_table);
  sim::MatchDefinition& definition = test.definition;
  if (std::string name; options.take("level", name)) {
    const sim::SharedLevel level = sim::level_named(*definition.playlist, name);
    if (!level) throw std::invalid_argument(sim::no_such_level(*definition.playlist, name));
    definition.level = level;
  }
  options.take("seed", definition.seed);
  options.take("seats", definition.seats);
  add_changes(lua, table.index, "options", definition.mode.name + '.', definition.settings);
  add_changes(lua, table.index, "settings", "", definition.settings);
  test.running();
}

sim::PlayerData read_data(lua_State* lua, int table) {
  sim::PlayerData data;
  if (lua_isnoneornil(lua, table)) return data;
  for (const std::string& key : read_names(lua, table)) {
    const int top = lua_gettop(lua);
    lua_getfield(lua, table, key.c_str());
    data[key] = push_as_text(lua, -1);
    lua_settop(lua, top);
  }
  return data;
}

/// `no_body` if the rules do not let it in.
sim::PlayerId join(TestMatch& test, const std::optional<std::string>& name, sim::PlayerData data) {
  sim::Room& room = test.running().room();
  sim::PlayerId id = 0;
  while (room.player(id) != nullptr && !room.player(id)->is_bot) ++id;
  if (id >= room.seats()) throw std::invalid_argument("the room is full");
  test.match->join(
      {.id = id, .name = name.value_or(fmt::format("Player {}", id + 1)), .data = std::move(data)});
  test.step();
  const auto dismissals = test.match->dismissals();
  return std::ranges::count(dismissals, id, &sim::Dismissal::id) > 0 ? sim::no_body : id;
}

/// Until the match ends or `is_done()`, for at most so long. False if the time ran out.
template <typename Done>
bool run_for(TestMatch& test, double seconds, lua_State* lua, Done is_done) {
  for (sim::Tick left = test.running().room().ticks_in(seconds); !is_done(); --left) {
    if (left == 0 || test.match->result()) return false;
    charge(lua, cost_of_a_tick);
    Sandbox::of(lua).budget().stopwatch().restart();
    test.step();
  }
  return true;
}

void run_until(TestMatch& test, Argument condition, double seconds, lua_State* lua) {
  if (!lua_isfunction(lua, condition.index)) refuse_value(lua, condition.index, "a function");
  const auto holds = [&] {
    lua_pushvalue(lua, condition.index);
    lua_call(lua, 0, 1);
    const bool is_true = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return is_true;
  };
  if (run_for(test, seconds, lua, holds)) return;
  throw std::runtime_error(test.match->result()
                               ? "the match ended before that came true"
                               : fmt::format("that did not come true within {} s", seconds));
}

std::optional<std::string> published(TestMatch& test, std::string_view key) {
  const sim::Published& all = test.running().published();
  const auto found = all.find(key);
  return found != all.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string> messages_to(const TestMatch& test, sim::PlayerId id) {
  std::vector<std::string> found;
  for (const auto& [recipient, text] : test.messages) {
    if (recipient == id || recipient == sim::no_body) found.push_back(text);
  }
  return found;
}

std::vector<EventView> events_called(const TestMatch& test, std::string_view word) {
  std::vector<EventView> found = test.events;
  std::erase_if(found, [&](const EventView& each) {
    return name(each.event.type) != word && each.event.label.text() != word;
  });
  return found;
}

}  // namespace

sim::Match& TestMatch::running() {
  if (!match) {
    match.emplace(definition);
    step();
  }
  return *match;
}

void TestMatch::step() {
  match->step();
  log.insert(log.end(), match->log().begin(), match->log().end());
  if (match->failure()) throw std::runtime_error("the game failed: " + *match->failure());
  for (const sim::News& news : match->news()) {
    if (const auto* message = std::get_if<sim::GameMessage>(&news.item)) {
      messages.emplace_back(news.recipient, message->data);
    } else if (const auto* event = std::get_if<sim::Event>(&news.item)) {
      events.push_back({*event, &match->level()->level});
    }
  }
}

template <>
const RecordType Record<TestMatchView>::type{
    "Match",
    {method("start", [](TestMatchView self, Argument table,
                        lua_State* lua) { start(*self.test, table, lua); }),
     property("room",
              [](TestMatchView self) {
                return RoomView{&self->running().room(), &self->definition.mode};
              }),
     method("join",
            [](TestMatchView self, const std::optional<std::string>& name, Argument data,
               lua_State* lua) { return join(*self.test, name, read_data(lua, data.index)); }),
     method("set_away",
            [](TestMatchView self, sim::PlayerId id, bool away) {
              self->running().set_away(id, away);
              self->step();
            }),
     method("leave",
            [](TestMatchView self, sim::PlayerId id) {
              self->running().leave(id);
              self->step();
            }),
     method("hold", [](TestMatchView self, sim::PlayerId id,
                       const sim::PlayerInput& input) { self->running().set_input(id, input); }),
     method("send",
            [](TestMatchView self, sim::PlayerId id, std::string_view message) {
              if (!self->running().deliver(id, message))
                throw std::invalid_argument("the message is over 16 KiB");
              self->step();
            }),
     method("run", [](TestMatchView self, double seconds,
                      lua_State* lua) { run_for(*self.test, seconds, lua, [] { return false; }); }),
     method("run_until",
            [](TestMatchView self, Argument condition, std::optional<double> seconds,
               lua_State* lua) { run_until(*self.test, condition, seconds.value_or(60), lua); }),
     method("published",
            [](TestMatchView self, std::string_view key) { return published(*self.test, key); }),
     method("messages",
            [](TestMatchView self, sim::PlayerId id) { return messages_to(*self.test, id); }),
     method("events", [](TestMatchView self,
                         std::string_view word) { return events_called(*self.test, word); }),
     method("result", [](TestMatchView self) { return self->running().result(); })}};

}  // namespace seamless::lua
