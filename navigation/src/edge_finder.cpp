#include "edge_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace seamless::navigation {
namespace {

/// How finely a mover's cycle is searched for the moment to jump.
constexpr double phase_step_s = 0.5;
constexpr int most_phases = 32;
/// A rider meets a platform of another period differently each time round.
constexpr int laps_ridden = 3;
/// A floor that crumbles is no place to wait, so there a wait counts so many times over.
constexpr float impatience = 10;

}  // namespace

std::vector<EdgeFinder::Outcome> EdgeFinder::outcomes_of(const Pose& pose,
                                                         const Manoeuvre& manoeuvre) {
  std::vector<Outcome> found;
  try_locks(pose, manoeuvre, 0, 0, found);
  return found;
}

void EdgeFinder::try_locks(const Pose& pose, const Manoeuvre& manoeuvre, LockSet open,
                           LockSet decided, std::vector<Outcome>& found) {
  LockSet met = course_.locks_near({&pose.body.position, 1});
  for (Outcome& outcome : try_times(course_.with_open(open, pose), manoeuvre, met)) {
    outcome.edge.needs_open = open;
    outcome.edge.needs_shut = (decided | met) & ~open;
    outcome.edge.opens &= ~(open | course_.locks().held());
    found.push_back(std::move(outcome));
  }
  for (LockSet lock = 1; lock <= met; lock <<= 1U) {
    if ((lock & met & ~decided) == 0) continue;
    decided |= lock;
    try_locks(pose, manoeuvre, open | lock, decided, found);
  }
}

std::vector<EdgeFinder::Outcome> EdgeFinder::try_times(const Pose& pose, const Manoeuvre& manoeuvre,
                                                       LockSet& met) {
  const Attempt first = rehearsal_.perform(pose, manoeuvre);
  met |= course_.locks_near(first.path);
  std::vector<Outcome> outcomes{outcome_of(first, manoeuvre)};
  std::vector<std::uint32_t> movers = course_.movers_near(first.path);
  if (movers.empty()) return outcomes;
  const Place place = course_.place_of(pose);
  std::erase_if(movers, [&](std::uint32_t each) { return keeps_time_with(each, place); });
  if (movers.empty()) return outcomes;

  const std::vector<Pose> starts = later_starts(pose, place, movers);
  std::vector<int> counts{1};
  // A path that meets no mover needs no second simulation at another such time.
  std::optional<Attempt> unhindered;
  if (!course_.meets(movers, first.path, pose.tick)) unhindered = first;
  for (const Pose& start : starts) {
    const bool is_known = unhindered && !course_.meets(movers, unhindered->path, start.tick);
    const Attempt attempt = is_known ? *unhindered : rehearsal_.perform(start, manoeuvre);
    if (!unhindered && !course_.meets(movers, attempt.path, start.tick)) unhindered = attempt;
    met |= course_.locks_near(attempt.path);
    Outcome outcome = outcome_of(attempt, manoeuvre);
    const std::size_t index =
        std::ranges::find(outcomes, outcome.place, &Outcome::place) - outcomes.begin();
    if (index == outcomes.size()) {
      outcomes.push_back(std::move(outcome));
      counts.push_back(0);
    }
    ++counts[index];
  }
  const auto cycle = static_cast<float>(starts.back().tick - pose.tick);
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    Edge& edge = outcomes[index].edge;
    edge.timed = outcomes.size() > 1;
    const float missed = 1 - static_cast<float>(counts[index]) / (starts.size() + 1);
    edge.ticks += cycle / 2 * missed * missed * (place.on_crumble ? impatience : 1);
  }
  return outcomes;
}

/// Whether the mover stands in the same spot whenever a player is in that place.
bool EdgeFinder::keeps_time_with(std::uint32_t mover, const Place& place) const {
  const Movers& movers = course_.movers();
  return place.platform != Place::no_platform &&
         std::abs(std::remainder(movers.period(place.platform), movers.period(mover))) < 0.5;
}

/// The same pose at other times. Never empty.
std::vector<Pose> EdgeFinder::later_starts(const Pose& pose, const Place& place,
                                           const std::vector<std::uint32_t>& near) const {
  const Movers& movers = course_.movers();
  double period = 0;
  for (const std::uint32_t each : near) period = std::max(period, movers.period(each));
  const bool rides = place.platform != Place::no_platform;
  const double phases = std::clamp<double>(period / course_.ticks(phase_step_s), 4, most_phases);
  const int count = rides ? laps_ridden : static_cast<int>(phases);
  const double interval = rides ? movers.period(place.platform) : period / count;
  std::vector<Pose> starts(count - 1, pose);
  int number = 0;
  for (Pose& start : starts) {
    start.tick += static_cast<Tick>(std::llround(++number * interval));
    if (!rides) continue;
    start.body.position +=
        movers.offset(place.platform, start.tick) - movers.offset(place.platform, pose.tick);
  }
  return starts;
}

EdgeFinder::Outcome EdgeFinder::outcome_of(const Attempt& attempt,
                                           const Manoeuvre& manoeuvre) const {
  return {.edge = {.ticks = static_cast<float>(attempt.ticks() + manoeuvre.effort),
                   .touched = attempt.touched,
                   .opens = attempt.end.open},
          .place = attempt.died ? std::nullopt : std::optional(course_.place_of(attempt.end)),
          .pose = {attempt.end.tick, attempt.end.body}};
}

}  // namespace seamless::navigation
