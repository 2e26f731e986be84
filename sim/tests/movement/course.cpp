#include "movement/course.hpp"

#include <cstdlib>

namespace seamless::sim {
namespace {

World open(Course course, Vec2 start) {
  course.level.spawns = {course.point(start - Vec2{0, course.settings.player.height / 2})};
  World world(compile_level(course.level), course.settings);
  world.add_player(0);
  return world;
}

}  // namespace

bool rigid_players() {
  static const bool rigid = std::getenv("SEAMLESS_RIGID") != nullptr;
  return rigid;
}

int seed_count() {
  const char* wanted = std::getenv("SEAMLESS_SEEDS");
  return wanted != nullptr ? std::atoi(wanted) : 40;
}

void sweep_variations(const std::function<void(const Variation&)>& test) {
  for (const float speed : {1.0F, 4.3F, 10.0F, 17.0F, 25.0F}) {
    for (const float offset : {0.0F, 0.137F, 0.402F, 0.598F, 0.851F}) {
      for (const bool mirrored : {false, true}) {
        for (const bool merged : {false, true}) {
          SCOPED_TRACE(testing::Message() << speed << " m/s, offset " << offset
                                          << (mirrored ? ", leftwards" : ", rightwards")
                                          << (merged ? ", merged" : ", unmerged"));
          test({offset, mirrored, speed, merged});
          if (testing::Test::HasFailure()) return;
        }
      }
    }
  }
}

Course::Course(const Variation& variation)
    : mirrored_(variation.mirrored), merged_(variation.merged) {
  settings.player.run_speed = variation.speed;
  settings.player.rigid = rigid_players();
}

Course& Course::tiles(const Box& area, Role role, float speed) {
  if (merged_) return box(area, role, speed);
  for (int row = 0; row < area.size().y; ++row) {
    for (int column = 0; column < area.size().x; ++column) {
      const Vec2 corner = area.min + Vec2{1.0F * column, 1.0F * row};
      box({corner, corner + Vec2{1, 1}}, role, speed);
    }
  }
  return *this;
}

Course& Course::box(const Box& area, Role role, float speed) {
  level.terrain.push_back({shape(area), role, role == Role::conveyor ? vector({speed}).x : speed});
  return *this;
}

Course& Course::polygon(std::initializer_list<Vec2> points, Role role) {
  Polygon made;
  for (const Vec2 corner : points) made.points[made.count++] = point(corner);
  if (mirrored_) std::reverse(made.points.begin(), made.points.begin() + made.count);
  level.terrain.push_back({made, role});
  return *this;
}

Course& Course::zone(const Box& area, Role role, Vec2 target) {
  level.zones.push_back({role, {shape(area)}, point(target)});
  return *this;
}

Course& Course::platform(const Box& area, Vec2 way, float speed, bool one_way) {
  level.platforms.push_back({{shape(area)}, {{}, vector(way)}, speed, false, one_way});
  return *this;
}

Course& Course::crate(Vec2 centre, Vec2 size) {
  level.crates.push_back({point(centre), size});
  return *this;
}

Buttons Course::buttons(Buttons buttons) const {
  constexpr Buttons sideways = button::left | button::right;
  return mirrored_ && (buttons & sideways) != 0 ? buttons ^ sideways : buttons;
}

Polygon Course::shape(const Box& area) const {
  return Polygon::of(
      enclose({point(area.min), point(area.min)}, {point(area.max), point(area.max)}));
}

Play::Play(const Course& course, Vec2 start) : world(open(course, start)), course_(course) {}

void Play::step(Buttons buttons) {
  previous_ = position();
  world.set_buttons(0, course_.buttons(buttons));
  world.step();
  events.insert(events.end(), world.events().begin(), world.events().end());
}

void Play::hold(Buttons buttons, float seconds) {
  for (long ticks = std::lround(seconds * world.settings().tick_rate); ticks > 0; --ticks)
    step(buttons);
}

void Play::until(Buttons buttons, const std::function<bool()>& done) {
  for (int ticks = 60 * world.settings().tick_rate; ticks > 0; --ticks) {
    step(buttons);
    if (done() || testing::Test::HasFailure()) return;
  }
  ADD_FAILURE() << "still waiting after a minute, at " << position();
}

float Play::apex(Buttons buttons) {
  float highest = position().y;
  until(buttons, [&] {
    highest = std::max(highest, position().y);
    return velocity().y <= 0;
  });
  return highest;
}

int Play::count(EventType type) const {
  return static_cast<int>(std::count_if(events.begin(), events.end(),
                                        [type](const Event& event) { return event.type == type; }));
}

}  // namespace seamless::sim
