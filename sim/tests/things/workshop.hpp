// A match in which the test plays the rules.
#pragma once

#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "mechanics/drawing.hpp"
#include "rules/arena.hpp"

namespace seamless::sim {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// A floor, with the spawn at x = 5.
inline Course yard() {
  Course course;
  course.floor().level.spawns = {{5, floor_y}};
  return course;
}

inline SettingChanges for_this_mover(SettingChanges settings = {}) {
  settings.push_back({"player.rigid", rigid_players() ? "true" : "false"});
  return settings;
}

/// Starts with player 0 on its spawn.
class Workshop {
 public:
  using Pair = std::pair<BodyId, BodyId>;

  explicit Workshop(std::vector<ThingClass> classes, const Course& course = yard(),
                    SettingChanges settings = {})
      : match(define({.name = "test",
                      .make_rules = [this] { return std::make_unique<Noting>(*this); },
                      .classes = std::move(classes)},
                     {compile_level(course.level)}, for_this_mover(std::move(settings)))) {
    match.join(player_numbered(0));
    step();
  }

  /// Between two steps, a call on it is as one from `on_tick`.
  Room& room() { return *room_; }
  BodyId spawn(const ThingSpawn& spawn) { return room_->spawn_thing(spawn).value_or(no_body); }
  Body body(BodyId id) const { return room_->body(id).value_or(Body{}); }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) match.step();
    if (match.failure()) throw std::runtime_error(*match.failure());
  }
  int count(EventType type) const {
    return static_cast<int>(std::ranges::count(events, type, &Event::type));
  }

  /// All that the rules have been told so far.
  std::vector<Pair> entered;
  std::vector<Pair> exited;
  std::vector<ThingContact> contacts;
  std::vector<Event> events;
  std::function<void(Room&)> each_tick = [](Room& /*room*/) {};
  Match match;

 private:
  struct Noting : Rules {
    explicit Noting(Workshop& owner) : test(owner) {}
    void on_start(Room& room) override { test.room_ = &room; }
    void on_tick(Room& room) override { test.each_tick(room); }
    void on_event(Room& /*room*/, const Event& event) override { test.events.push_back(event); }
    void on_enter(Room& /*room*/, BodyId sensor, BodyId other) override {
      test.entered.emplace_back(sensor, other);
    }
    void on_exit(Room& /*room*/, BodyId sensor, BodyId other) override {
      test.exited.emplace_back(sensor, other);
    }
    void on_contact(Room& /*room*/, const ThingContact& contact) override {
      test.contacts.push_back(contact);
    }

    Workshop& test;
  };

  Room* room_ = nullptr;
};

/// The text of what `action` throws.
inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "no error";
}

MATCHER_P2(IsNear, place, distance, "") { return length(arg - place) <= distance; }

}  // namespace seamless::sim
