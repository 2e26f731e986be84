#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include <fmt/core.h>

#include <seamless/navigation/route.hpp>

#include "rehearsal.hpp"
#include "route_map.hpp"

namespace seamless::navigation {
namespace {

/// How finely a platform's cycle is searched for the moment to jump.
constexpr double phase_step_s = 0.5;
constexpr int most_phases = 32;
/// A rider meets a platform of another period differently each time round.
constexpr int laps_ridden = 3;

/// Tries every manoeuvre from every place that it has reached. It takes the most advanced place
/// first, so that even a search that is cut short has a good chance of reaching the goal.
class RouteSearch {
 public:
  explicit RouteSearch(const Course& course)
      : course_(course), manoeuvres_(manoeuvres_for(course)), rehearsal_(course) {
    for (const Vec2 spawn : course.level()->level.spawns) start_from(spawn, 0);
  }

  bool is_complete() const { return open_.empty(); }
  Leg furthest_leg() const { return furthest_leg_; }
  std::int64_t steps_taken() const { return rehearsal_.steps_taken(); }
  Graph take_graph() { return std::move(graph_); }

  void visit_next() {
    const NodeId node = open_.top().node;
    open_.pop();
    if (!visits_[node].explored) explore(node);
    const Leg leg = visits_[node].leg.value_or(0);
    // By index, as a respawn that comes within reach adds to the graph.
    for (std::size_t index = 0; index < graph_.edges[node].size(); ++index) {
      const Edge& edge = graph_.edges[node][index];
      reach(edge.to, leg_after(leg, edge.touched));
    }
  }

 private:
  struct Visit {
    /// The first that was seen stands for its whole place.
    Pose pose;
    /// The furthest on which it has been reached.
    std::optional<Leg> leg;
    bool explored = false;
  };
  struct Lead {
    Leg leg;
    float metres_to_go;
    NodeId node;
    bool operator<(const Lead& other) const {
      return std::tie(leg, other.metres_to_go) < std::tie(other.leg, metres_to_go);
    }
  };

  void start_from(Vec2 feet, Leg leg) {
    const Pose pose = rehearsal_.appear_at(feet);
    const Attempt landing = rehearsal_.perform(pose, manoeuvres_.front());
    const Leg landed_on = leg_after(leg, landing.touched);
    reach(node_at(pose), landed_on);
    if (!landing.died) reach(node_at(landing.end), landed_on);
  }

  NodeId node_at(const Pose& pose) {
    const auto [entry, is_new] =
        graph_.nodes.try_emplace(course_.place_of(pose), static_cast<NodeId>(visits_.size()));
    if (is_new) {
      visits_.push_back({pose});
      graph_.edges.emplace_back();
    }
    return entry->second;
  }

  void reach(std::optional<NodeId> node, Leg leg) {
    const Leg last_leg = course_.leg_count() - 1;
    const Leg racing = std::min(leg, last_leg);
    if (node && visits_[*node].leg < racing) {
      visits_[*node].leg = racing;
      const Vec2 target = bounds(course_.target(racing).shapes).centre();
      open_.push({racing, length(target - visits_[*node].pose.body.position), *node});
    }
    while (furthest_leg_ < leg) {
      const Leg ended = furthest_leg_++;
      if (ended < last_leg) start_from(course_.target(ended).target, ended + 1);
    }
  }

  void explore(NodeId node) {
    visits_[node].explored = true;
    const Pose pose = visits_[node].pose;
    const Place place = course_.place_of(pose);
    const bool ladder_is_near = course_.has_ladder_near(pose.body.position);
    std::vector<Edge> edges;
    for (std::size_t index = 0; index < manoeuvres_.size(); ++index) {
      if (!manoeuvres_[index].suits(place, ladder_is_near)) continue;
      for (Edge& edge : edges_of(pose, place, manoeuvres_[index])) {
        edge.manoeuvre = static_cast<std::uint16_t>(index);
        if ((edge.to && edge.to != node) || !edge.touched.empty()) edges.push_back(std::move(edge));
      }
    }
    graph_.edges[node] = std::move(edges);
  }

  /// One for each way that the manoeuvre can turn out, as the platforms stand at different times.
  std::vector<Edge> edges_of(const Pose& pose, const Place& place, const Manoeuvre& manoeuvre) {
    const Attempt first = rehearsal_.perform(pose, manoeuvre);
    std::vector<Edge> edges{edge_of(first, manoeuvre)};
    std::vector<std::uint32_t> platforms = course_.platforms_near(first.path);
    std::erase_if(platforms, [&](std::uint32_t each) { return keeps_time_with(each, place); });
    if (platforms.empty()) return edges;

    const std::vector<Pose> starts = later_starts(pose, place, platforms);
    std::vector<int> counts{1};
    // A path that meets no platform needs no second simulation at another such time.
    std::optional<Attempt> unhindered;
    if (!course_.meets(platforms, first.path, pose.tick)) unhindered = first;
    for (const Pose& start : starts) {
      const bool is_known = unhindered && !course_.meets(platforms, unhindered->path, start.tick);
      const Attempt attempt = is_known ? *unhindered : rehearsal_.perform(start, manoeuvre);
      if (!unhindered && !course_.meets(platforms, attempt.path, start.tick)) unhindered = attempt;
      const Edge edge = edge_of(attempt, manoeuvre);
      const std::size_t index = std::ranges::find(edges, edge.to, &Edge::to) - edges.begin();
      if (index == edges.size()) {
        edges.push_back(edge);
        counts.push_back(0);
      }
      ++counts[index];
    }
    const auto cycle = static_cast<float>(starts.back().tick - pose.tick);
    for (std::size_t index = 0; index < edges.size(); ++index) {
      edges[index].timed = edges.size() > 1;
      const float missed = 1 - static_cast<float>(counts[index]) / (starts.size() + 1);
      edges[index].ticks += cycle / 2 * missed * missed;
    }
    return edges;
  }

  /// Whether the platform stands in the same spot whenever a player is in that place.
  bool keeps_time_with(std::uint32_t platform, const Place& place) const {
    return place.platform != Place::no_platform &&
           std::abs(std::remainder(course_.period(place.platform), course_.period(platform))) < 0.5;
  }

  /// The same pose at other times. Never empty.
  std::vector<Pose> later_starts(const Pose& pose, const Place& place,
                                 const std::vector<std::uint32_t>& platforms) const {
    double period = 0;
    for (const std::uint32_t each : platforms) period = std::max(period, course_.period(each));
    const bool rides = place.platform != Place::no_platform;
    const double phases = std::clamp<double>(period / course_.ticks(phase_step_s), 4, most_phases);
    const int count = rides ? laps_ridden : static_cast<int>(phases);
    const double interval = rides ? course_.period(place.platform) : period / count;
    std::vector<Pose> starts(count - 1, pose);
    int number = 0;
    for (Pose& start : starts) {
      start.tick += static_cast<Tick>(std::llround(++number * interval));
      if (!rides) continue;
      start.body.position +=
          course_.offset(place.platform, start.tick) - course_.offset(place.platform, pose.tick);
    }
    return starts;
  }

  Edge edge_of(const Attempt& attempt, const Manoeuvre& manoeuvre) {
    return {.to = attempt.died ? std::nullopt : std::optional(node_at(attempt.end)),
            .ticks = static_cast<float>(attempt.ticks() + manoeuvre.effort),
            .touched = attempt.touched};
  }

  const Course& course_;
  std::vector<Manoeuvre> manoeuvres_;
  Rehearsal rehearsal_;
  Graph graph_;
  std::vector<Visit> visits_;
  std::priority_queue<Lead> open_;
  Leg furthest_leg_ = 0;
};

std::string describe_target(const Course& course, Leg leg) {
  const Zone& zone = course.target(leg);
  const Vec2 centre = bounds(zone.shapes).centre();
  const std::string what =
      zone.role == Role::goal ? "the goal" : fmt::format("checkpoint {}", leg + 1);
  return fmt::format("{} at ({:.1f}, {:.1f})", what, centre.x, centre.y);
}

}  // namespace

std::optional<std::string> route_warning(const SharedLevel& level, const Settings& settings,
                                         std::int64_t max_steps) {
  const Course course(level, settings);
  if (course.leg_count() == 0) return std::nullopt;
  RouteSearch search(course);
  while (search.furthest_leg() < course.leg_count()) {
    if (search.steps_taken() > max_steps) return std::nullopt;
    if (!search.is_complete()) {
      search.visit_next();
      continue;
    }
    const Leg leg = search.furthest_leg();
    return fmt::format(
        "found no way from {} to {}, so racing bots cannot finish: look for a gap that is too "
        "wide or a ledge that is too high for the player's settings{}",
        leg == 0 ? "the spawns" : describe_target(course, leg - 1), describe_target(course, leg),
        level->level.crates.empty() ? "" : " (the search makes no use of crates)");
  }
  return std::nullopt;
}

SharedRouteMap map_routes(const SharedLevel& level, const Settings& settings,
                          const std::stop_token& stop) {
  const Course course(level, settings);
  if (course.leg_count() == 0) return nullptr;
  RouteSearch search(course);
  while (!search.is_complete() && search.steps_taken() < max_search_steps &&
         !stop.stop_requested()) {
    search.visit_next();
  }
  return std::make_shared<const RouteMap>(course, search.take_graph());
}

}  // namespace seamless::navigation
