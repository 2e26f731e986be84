#include "rules/outcomes.hpp"

#include "values/level.hpp"
#include "values/options.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

using sim::EventType;

const TableType result_table{"Result", {"summary", "standings"}};
const TableType standing_table{"Standing", {"player", "place", "score", "note"}};

/// For an event of a type from `first` to `last`.
template <typename View>
std::optional<View> subject_of(const EventView& self, EventType first, EventType last) {
  if (self.event.type < first || self.event.type > last) return std::nullopt;
  return View{self.level, self.event.subject};
}

}  // namespace

template <>
const RecordType Record<EventView>::type{
    "Event",
    {property("type", [](const EventView& self) { return name(self.event.type); }),
     property("body", [](const EventView& self) { return self.event.body; }),
     property("position", [](const EventView& self) { return self.event.position; }),
     property("tick", [](const EventView& self) { return self.event.tick; }),
     property("label", [](const EventView& self) { return self.event.label.text(); }),
     property("subject", [](const EventView& self) { return self.event.subject; }),
     property("zone",
              [](const EventView& self) {
                return subject_of<ZoneView>(self, EventType::checkpoint, EventType::teleported);
              }),
     property("device", [](const EventView& self) {
       return subject_of<DeviceView>(self, EventType::pickup, EventType::broken);
     })}};

template <>
struct Convert<sim::Standing> {
  static sim::Standing read(lua_State* lua, int index) {
    const Options options(lua, index, standing_table);
    sim::Standing standing{.player = options.need<sim::Player>("player")};
    options.take("place", standing.place);
    options.take("score", standing.score);
    options.take("note", standing.note);
    return standing;
  }

  static void push(lua_State* lua, const sim::Standing& standing) {
    lua_createtable(lua, 0, 4);
    set_key(lua, "player", standing.player);
    set_key(lua, "place", standing.place);
    set_key(lua, "score", standing.score);
    set_key(lua, "note", standing.note);
  }
};

sim::Result Convert<sim::Result>::read(lua_State* lua, int index) {
  const Options options(lua, index, result_table);
  sim::Result result;
  options.take("summary", result.summary);
  options.take("standings", result.standings);
  for (std::uint32_t place = 1; place <= result.standings.size(); ++place) {
    if (result.standings[place - 1].place == 0) result.standings[place - 1].place = place;
  }
  return result;
}

void Convert<sim::Result>::push(lua_State* lua, const sim::Result& result) {
  lua_createtable(lua, 0, 2);
  set_key(lua, "summary", result.summary);
  set_key(lua, "standings", result.standings);
}

}  // namespace seamless::lua
