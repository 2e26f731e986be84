#include "navigator.hpp"

#include <algorithm>
#include <utility>

namespace seamless::navigation {
namespace {

constexpr std::size_t suggestions_tried = 3;
/// How much worse than the map's promise a manoeuvre may turn out and still be taken at once.
constexpr double tolerance_s = 0.3;
constexpr double surcharge_s = 0.15;
constexpr double longest_wait_s = 12;
/// In ticks. Being lost is better than dying, and both are worse than any way that is known.
constexpr float cost_of_being_lost = 100'000;
constexpr float cost_of_dying = 200'000;

}  // namespace

Choice Navigator::choose(const Pose& pose, Leg leg, bool jump_is_held) {
  if (std::exchange(leg_, leg) != leg) surcharges_.clear();
  const Place place = map_.course().place_of(pose);
  if (std::optional<Choice> choice = follow_map(pose, place, leg)) return *choice;
  ticks_waited_ = 0;
  avoid(pose);
  return try_everything(pose, place, leg, jump_is_held);
}

Choice Navigator::resume(const Pose& pose, Leg leg, const Manoeuvre& manoeuvre, int ticks_ago) {
  return judge(manoeuvre, rehearsal_.perform(pose, manoeuvre, ticks_ago), leg);
}

void Navigator::avoid(const Pose& pose) {
  const Course& course = map_.course();
  surcharges_[course.place_of(pose)] += static_cast<float>(course.ticks(surcharge_s));
}

std::optional<Choice> Navigator::follow_map(const Pose& pose, const Place& place, Leg leg) {
  const Course& course = map_.course();
  const std::vector<const Edge*> ways = map_.ways_on(place, leg);
  const float promised = map_.ticks_to_go(place, leg);
  const auto tolerance = static_cast<float>(course.ticks(tolerance_s));
  std::vector<std::uint16_t> tried;
  for (const Edge* way : ways) {
    if (tried.size() == suggestions_tried) break;
    if (std::ranges::count(tried, way->manoeuvre) > 0) continue;
    tried.push_back(way->manoeuvre);
    const Choice choice = resume(pose, leg, map_.manoeuvres()[way->manoeuvre], 0);
    const float left = choice.cost - choice.attempt.ticks() - choice.manoeuvre->effort;
    if (left < promised && choice.cost <= promised + tolerance) {
      if (way->timed) ticks_waited_ = 0;
      return choice;
    }
  }
  if (ways.empty() || !ways.front()->timed || ticks_waited_ > course.ticks(longest_wait_s)) {
    return std::nullopt;
  }
  const Choice wait = resume(pose, leg, map_.manoeuvres().front(), 0);
  if (wait.cost > promised + 3 * tolerance) return std::nullopt;
  ticks_waited_ += wait.attempt.ticks();
  return wait;
}

Choice Navigator::try_everything(const Pose& pose, const Place& place, Leg leg, bool jump_is_held) {
  const Course& course = map_.course();
  const bool ladder_is_near = course.has_ladder_near(pose.body.position);
  Choice best;
  float best_score = RouteMap::unreachable;
  for (const Manoeuvre& manoeuvre : map_.manoeuvres()) {
    if (!manoeuvre.suits(place, ladder_is_near)) continue;
    Choice choice = judge(manoeuvre, rehearsal_.perform(pose, manoeuvre, 0, jump_is_held), leg);
    // A little chance keeps a crowd from doing the same thing, and a player from repeating itself.
    const auto score = static_cast<float>(choice.cost + random_.between(0, course.ticks(0.1)));
    if (score < best_score) {
      best_score = score;
      best = std::move(choice);
    }
  }
  return best;
}

Choice Navigator::judge(const Manoeuvre& manoeuvre, Attempt attempt, Leg leg) const {
  const Course& course = map_.course();
  const Leg next = leg_after(leg, attempt.touched);
  const Place place = course.place_of(attempt.end);
  float left = map_.ticks_to_go(place, next);
  if (left == RouteMap::unreachable) {
    const Vec2 way = bounds(course.target(next).shapes).centre() - attempt.end.body.position;
    left = cost_of_being_lost + length(way) * static_cast<float>(course.ticks(0.2));
  }
  if (const auto found = surcharges_.find(place); found != surcharges_.end() && next == leg) {
    left += found->second;
  }
  if (attempt.died && next < course.leg_count()) left = cost_of_dying;
  const auto cost = static_cast<float>(attempt.ticks() + manoeuvre.effort) + left;
  return {&manoeuvre, std::move(attempt), cost};
}

}  // namespace seamless::navigation
