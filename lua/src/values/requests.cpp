#include "values/requests.hpp"

#include "values/things.hpp"

namespace seamless::lua {
namespace {

const TableType cast_table{"Cast",
                           {"from", "to", "size", "shape", "scenery", "players", "things",
                            "sensors", "ignore", "as_seen_by"}};
const TableType area_table{
    "Area",
    {"centre", "size", "shape", "scenery", "players", "things", "sensors", "ignore", "as_seen_by"}};

sim::QueryFilter filter_in(const Options& options, sim::BodyId ignore) {
  sim::QueryFilter filter{.ignore = ignore};
  options.take("scenery", filter.scenery);
  options.take("players", filter.players);
  options.take("things", filter.things);
  options.take("sensors", filter.sensors);
  options.take("ignore", filter.ignore);
  options.take("as_seen_by", filter.as_seen_by);
  return filter;
}

}  // namespace

sim::ShapeCast read_cast(lua_State* lua, Argument table, sim::BodyId ignore) {
  const Options options(lua, table.index, cast_table);
  sim::ShapeCast cast{.from = options.need<sim::Vec2>("from"),
                      .to = options.need<sim::Vec2>("to"),
                      .filter = filter_in(options, ignore)};
  options.take("size", cast.size);
  options.take("shape", cast.shape);
  return cast;
}

sim::AreaQuery read_area(lua_State* lua, Argument table, sim::BodyId ignore) {
  const Options options(lua, table.index, area_table);
  sim::AreaQuery area{.centre = options.need<sim::Vec2>("centre"),
                      .size = options.need<sim::Vec2>("size"),
                      .filter = filter_in(options, ignore)};
  options.take("shape", area.shape);
  return area;
}

void take_spawn(const Options& options, sim::ThingSpawn& spawn) {
  spawn.class_name = options.need<std::string>("class");
  options.take("position", spawn.position);
  options.take("velocity", spawn.velocity);
  options.take("angle", spawn.angle);
  options.take("spin", spawn.spin);
  options.take("size", spawn.size);
}

}  // namespace seamless::lua
