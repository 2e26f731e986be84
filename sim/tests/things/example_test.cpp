#include <fstream>
#include <sstream>

#include "games/examples/blaster.hpp"
#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

std::string text_of_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(SEAMLESS_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

TEST(Blaster, ASlimePatrolsHurtsIsShotAndLeavesAHeart) {
  Course course;
  course.tiles({{2, 0}, {12, floor_y}}).tiles({{1, 0}, {2, 6}}).level.spawns = {{5, floor_y}};
  course.box({{20, 0}, {21, 6}}).level.objects = {{.class_name = "slime", .position = {10, 3}}};
  Match match(define(blaster::mode(), {compile_level(course.level)}, for_this_mover()));
  match.join(player_numbered(0));
  int sparks = 0;
  const auto play = [&](Buttons buttons, int ticks) {
    match.set_buttons(0, buttons);
    for (; ticks > 0; --ticks) {
      match.step();
      sparks += std::ranges::count(news_of<Event>(match), EventLabel("spark"), &Event::label);
    }
    return std::get<std::int64_t>(match.world().view().field(0, player_class, 0));
  };
  EXPECT_EQ(play(0, 300), 2);
  EXPECT_EQ(play(0, 240), 1);
  EXPECT_EQ(play(blaster::fire, 60), 1);
  EXPECT_EQ(sparks, 1);
  EXPECT_THAT(match.world().bodies(), SizeIs(2));
  EXPECT_EQ(play(button::right, 35), 2);
  EXPECT_THAT(match.world().bodies(), SizeIs(1));
  EXPECT_EQ(match.failure(), std::nullopt);
}

TEST(Blaster, TheManualQuotesItFaithfully) {
  const std::string page = text_of_file("docs/things.md");
  const std::string source = without_spaces(text_of_file("games/examples/blaster.hpp"));
  const std::string fence = "```cpp\n";
  int blocks = 0;
  for (auto at = page.find(fence); at < page.find("## Fields"); at = page.find(fence, at)) {
    at += fence.size();
    EXPECT_THAT(source, HasSubstr(without_spaces(page.substr(at, page.find("```", at) - at))));
    ++blocks;
  }
  EXPECT_GE(blocks, 5);
}

}  // namespace
}  // namespace seamless::sim
