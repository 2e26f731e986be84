#include <algorithm>
#include <utility>

#include <seamless/navigation/route.hpp>

#include "navigator.hpp"

namespace seamless::navigation {
namespace {

/// Further than this from where it expected to be, the pilot thinks again.
constexpr float stray_m = 0.08F;
constexpr double rethink_interval_s = 0.07;
/// How long it trusts that it has touched a checkpoint, without the server's word.
constexpr double trust_s = 1.5;
/// Older news than this is not worth predicting from.
constexpr double stalest_news_s = 2;

}  // namespace

class Pilot::Parts {
 public:
  Parts(SharedRouteMap map, std::uint64_t seed, SharedClasses classes)
      : map_(std::move(map)),
        course_(map_->course()),
        rehearsal_(course_, std::move(classes)),
        navigator_(*map_, rehearsal_, seed) {}

  void observe(Tick tick, const Thing& self, std::span<const Body> others,
               const FieldTable& fields) {
    const Tick passed = tick - seen_.tick;
    if (passed > 0 && passed <= buttons_.size()) {
      strayed_ = length(expected_[passed - 1] - self.position) > stray_m;
      buttons_.erase(buttons_.begin(), buttons_.begin() + passed);
      expected_.erase(expected_.begin(), expected_.begin() + passed);
    } else if (passed > 0) {
      forget_from(0);
    }
    seen_ = {tick, self};
    others_.assign(others.begin(), others.end());
    rehearsal_.set_fields(fields);
  }

  void set_checkpoints_taken(std::uint32_t count) {
    counted_leg_ = std::min(count, course_.leg_count() - 1);
  }

  Buttons buttons(Tick tick) {
    const Tick pressed = tick - seen_.tick - 1;
    if (seen_.body.id == no_body || seen_.body.has(body_flag::frozen) ||
        pressed > static_cast<Tick>(course_.ticks(stalest_news_s))) {
      forget_from(0);
      return 0;
    }
    const bool may_rethink =
        tick - thought_at_ >= static_cast<Tick>(course_.ticks(rethink_interval_s));
    if (pressed >= buttons_.size() || (strayed_ && may_rethink)) think(pressed);
    return buttons_[pressed];
  }

 private:
  void forget_from(std::size_t count) {
    buttons_.resize(count);
    expected_.resize(count);
  }

  /// Works out where the buttons that are already `pressed` lead, and plans on from there.
  void think(std::size_t pressed) {
    const bool interrupted = pressed < buttons_.size();
    forget_from(pressed);
    rehearsal_.set_obstacles(others_, seen_.body.position);
    const Attempt past = rehearsal_.press(seen_, buttons_);
    const Pose& now = past.end;
    const Leg leg = std::min(leg_at(now.tick, past), course_.leg_count() - 1);

    if (!interrupted || !carry_on(now, leg)) {
      const bool jump_is_held = pressed > 0 && (buttons_.back() & button::jump) != 0;
      choice_ = navigator_.choose(now, leg, jump_is_held);
      chosen_at_ = now.tick;
      ticks_left_when_chosen_ = choice_.cost;
    }
    expected_ = past.path;
    const Attempt& plan = choice_.attempt;
    buttons_.insert(buttons_.end(), plan.buttons.begin(), plan.buttons.end());
    expected_.insert(expected_.end(), plan.path.begin(), plan.path.end());
    thought_at_ = now.tick + 1;
    strayed_ = false;
  }

  /// Keeps to the manoeuvre if it still ends about as well as it was meant to.
  bool carry_on(const Pose& now, Leg leg) {
    if (footing_of(now.body) != Footing::air) {
      navigator_.avoid(choice_.attempt.end);
      return false;
    }
    const auto ticks_ago = static_cast<int>(now.tick - chosen_at_);
    Choice remainder = navigator_.resume(now, leg, *choice_.manoeuvre, ticks_ago);
    if (ticks_ago + remainder.cost > ticks_left_when_chosen_ + course_.ticks(0.3)) return false;
    choice_ = std::move(remainder);
    return true;
  }

  Leg leg_at(Tick tick, const Attempt& past) {
    const bool trusted = seen_.tick < assumed_at_ + course_.ticks(trust_s);
    const Leg before = std::max(counted_leg_, trusted ? assumed_leg_ : 0);
    const Leg leg = leg_after(before, past.touched);
    if (leg > before) {
      assumed_leg_ = leg;
      assumed_at_ = tick;
    }
    return leg;
  }

  SharedRouteMap map_;
  const Course& course_;
  Rehearsal rehearsal_;
  Navigator navigator_;

  Pose seen_;
  std::vector<Body> others_;
  /// For the ticks after `seen_`: those that are past, and then the plan.
  std::vector<Buttons> buttons_;
  std::vector<Vec2> expected_;
  bool strayed_ = false;
  Tick thought_at_ = 0;

  Choice choice_;
  Tick chosen_at_ = 0;
  float ticks_left_when_chosen_ = 0;

  Leg counted_leg_ = 0;
  Leg assumed_leg_ = 0;
  Tick assumed_at_ = 0;
};

Pilot::Pilot(SharedRouteMap map, std::uint64_t seed, SharedClasses classes)
    : parts_(std::make_unique<Parts>(std::move(map), seed, std::move(classes))) {}
Pilot::Pilot(Pilot&& other) noexcept = default;
Pilot& Pilot::operator=(Pilot&& other) noexcept = default;
Pilot::~Pilot() = default;

void Pilot::observe(Tick tick, const Thing& self, std::span<const Body> others,
                    const FieldTable& fields) {
  parts_->observe(tick, self, others, fields);
}

void Pilot::set_checkpoints_taken(std::uint32_t count) { parts_->set_checkpoints_taken(count); }

Buttons Pilot::buttons(Tick tick) { return parts_->buttons(tick); }

}  // namespace seamless::navigation
