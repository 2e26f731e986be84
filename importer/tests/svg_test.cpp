#include <array>
#include <cmath>

#include <seamless/importer/svg.hpp>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

TEST(LevelSvg, HasALegendOfItsRolesAndBreaksThePathAtAWarp) {
  const Polygon box = Polygon::of({{1, 1}, {3, 2}});
  const Level level{.name = "Höhle <1>",
                    .size = {20, 10},
                    .terrain = {{box, Role::conveyor, -3}},
                    .zones = {{Role::teleport, {box}, {9, 2}, "door"}},
                    .platforms = {{{box}, {{0, 0}, {4, 0}}, 2}}};
  const std::array path{Vec2{0, 10}, Vec2{1, 10}, Vec2{NAN, 0}, Vec2{2, 10}};
  const std::string svg = level_svg(level, path);
  for (const char* part : {">conveyor<", ">teleport<", ">moving_platform<", ">path<",
                           "Höhle &#60;1&#62;", "M16.0 40.0L48.0 40.0M80.0 40.0"}) {
    expect_in(svg, part);
  }
  EXPECT_EQ(svg.find(">ice<"), std::string::npos);
}

}  // namespace
}  // namespace seamless::importer
