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
/// How many manoeuvres ahead it looks for a way out of danger.
constexpr int escape_length = 12;
/// In ticks. Being lost is better than dying soon or now, and all are worse than any known way.
constexpr float cost_of_being_lost = 100'000;
constexpr float cost_of_doom = 150'000;
constexpr float cost_of_dying = 200'000;

}  // namespace

Choice Navigator::choose(const Pose& pose, Leg leg, bool jump_is_held) {
  const Progress progress{leg, pose.open};
  if (std::exchange(progress_, progress) != progress) surcharges_.clear();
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

std::vector<const Edge*> Navigator::suggestions(const Place& place, Progress progress) const {
  std::vector<const Edge*> chosen;
  for (const Edge* way : map_.ways_on(place, progress)) {
    if (chosen.size() == suggestions_tried) break;
    if (std::ranges::count(chosen, way->manoeuvre, &Edge::manoeuvre) == 0) chosen.push_back(way);
  }
  return chosen;
}

std::optional<Choice> Navigator::follow_map(const Pose& pose, const Place& place, Leg leg) {
  const Course& course = map_.course();
  const std::vector<const Edge*> ways = suggestions(place, {leg, pose.open});
  if (ways.empty()) return std::nullopt;
  const float promised = map_.ticks_to_go(place, {leg, pose.open});
  const auto tolerance = static_cast<float>(course.ticks(tolerance_s));
  bool may_get_better = ways.front()->timed || course.has_floor_away(pose, rehearsal_.fields());
  for (const Edge* way : ways) {
    const Choice choice = resume(pose, leg, map_.manoeuvres()[way->manoeuvre], 0);
    const float left = choice.cost - choice.attempt.ticks() - choice.manoeuvre->effort;
    if (left < promised && choice.cost <= promised + tolerance) {
      if (way->timed) ticks_waited_ = 0;
      return choice;
    }
    may_get_better |= choice.cost >= cost_of_doom && choice.cost < cost_of_dying;
  }
  if (!may_get_better || ticks_waited_ > course.ticks(longest_wait_s)) return std::nullopt;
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

bool Navigator::is_doomed(Pose pose, Leg leg) {
  const Course& course = map_.course();
  const auto goes_on_with = [&](const Manoeuvre& manoeuvre) {
    Attempt attempt = rehearsal_.perform(pose, manoeuvre);
    const Leg next = leg_after(leg, attempt.touched);
    const float left = map_.ticks_to_go(course.place_of(attempt.end), {next, attempt.end.open});
    if (left > 0 && (attempt.died || left == RouteMap::unreachable)) return false;
    pose = std::move(attempt.end);
    leg = next;
    return true;
  };
  for (int count = 0;
       count < escape_length && leg < course.leg_count() && course.is_in_danger(pose); ++count) {
    const bool has_way = std::ranges::any_of(
        suggestions(course.place_of(pose), {leg, pose.open}),
        [&](const Edge* way) { return goes_on_with(map_.manoeuvres()[way->manoeuvre]); });
    if (!has_way && !goes_on_with(map_.manoeuvres().front())) return true;
  }
  return false;
}

Choice Navigator::judge(const Manoeuvre& manoeuvre, Attempt attempt, Leg leg) {
  const Course& course = map_.course();
  const Progress next{leg_after(leg, attempt.touched), attempt.end.open};
  const Place place = course.place_of(attempt.end);
  float left = map_.ticks_to_go(place, next);
  if (left == RouteMap::unreachable) {
    const Vec2 way = bounds(course.target(next.leg).shapes).centre() - attempt.end.body.position;
    left = cost_of_being_lost + length(way) * static_cast<float>(course.ticks(0.2));
  } else if (!attempt.died && is_doomed(attempt.end, next.leg)) {
    left += cost_of_doom;
  }
  if (const auto found = surcharges_.find(place); found != surcharges_.end() && next == progress_) {
    left += found->second;
  }
  if (attempt.died && next.leg < course.leg_count()) left = cost_of_dying;
  const auto cost = static_cast<float>(attempt.ticks() + manoeuvre.effort) + left;
  return {&manoeuvre, std::move(attempt), cost};
}

}  // namespace seamless::navigation
