#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/navigation/sim_names.hpp>

#include "manoeuvre.hpp"
#include "sim/world/world.hpp"

namespace seamless::navigation {

/// What came of pressing some buttons.
struct Attempt {
  Pose end;
  bool died = false;
  /// One of each for every tick.
  std::vector<Buttons> buttons;
  std::vector<Vec2> path;
  /// The legs whose ends it touched.
  std::vector<Leg> touched;

  int ticks() const { return static_cast<int>(buttons.size()); }
};

/// A world in which one player tries things out, with no other body unless it is given some.
class Rehearsal {
 public:
  explicit Rehearsal(const Course& course, SharedClasses classes = {});

  /// A player who has just appeared with its feet there.
  Pose appear_at(Vec2 feet);
  /// Every attempt begins with those of `bodies` that are near `centre`, where they are now.
  void set_obstacles(std::span<const Body> bodies, Vec2 centre);
  /// Every attempt begins with the devices so. It must be the same table each time.
  void set_fields(const FieldTable& fields) { fields_.follow(fields); }
  const FieldTable& fields() const { return fields_; }

  /// Goes on to the next foothold, bounce, teleport or death. It may be taken up `from_tick`
  /// ticks in. With `hold_jump`, a jump that is still rising is not cut short.
  Attempt perform(const Pose& start, const Manoeuvre& manoeuvre, int from_tick = 0,
                  bool hold_jump = false);
  /// Goes on to the last of `buttons`, through any death.
  Attempt press(const Pose& start, std::span<const Buttons> buttons);

  std::int64_t steps_taken() const { return steps_taken_; }

 private:
  Attempt begin(const Pose& start);
  void note_devices(Pose& pose) const;
  /// True if the player was launched or moved elsewhere.
  bool step(Buttons buttons, Attempt& attempt);

  const Course& course_;
  World world_;
  std::vector<Thing> obstacles_;
  FieldTable fields_;
  /// The revision of the world's fields when they were last the same as those.
  std::uint64_t unchanged_at_ = 0;
  std::int64_t steps_taken_ = 0;
};

}  // namespace seamless::navigation
