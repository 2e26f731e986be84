#include <algorithm>
#include <map>
#include <queue>
#include <tuple>

#include <fmt/core.h>

#include <seamless/navigation/route.hpp>

#include "edge_finder.hpp"
#include "rehearsal.hpp"
#include "route_map.hpp"

namespace seamless::navigation {
namespace {

/// Tries every manoeuvre from every place that it has reached. It takes the most advanced place
/// first, so that even a search that is cut short has a good chance of reaching the goal.
class RouteSearch {
 public:
  explicit RouteSearch(const Course& course)
      : course_(course),
        manoeuvres_(manoeuvres_for(course)),
        rehearsal_(course),
        edge_finder_(course, rehearsal_) {
    start_with(0);
  }

  void start_with(LockSet open) {
    for (const Vec2 spawn : course_.level()->level.spawns) start_from(spawn, {0, open});
  }

  bool is_complete() const { return leads_.empty(); }
  Leg furthest_leg() const { return furthest_leg_; }
  std::int64_t steps_taken() const { return rehearsal_.steps_taken(); }
  Graph take_graph() { return std::move(graph_); }

  void visit_next() {
    const Lead lead = leads_.top();
    leads_.pop();
    if (!visits_[lead.node].explored) explore(lead.node);
    const Progress progress{visits_[lead.node].legs[lead.open], lead.open};
    // By index, as a respawn that comes within reach adds to the graph.
    for (std::size_t index = 0; index < graph_.edges[lead.node].size(); ++index) {
      const Edge& edge = graph_.edges[lead.node][index];
      if (edge.works_with(lead.open)) reach(edge.to, edge.after(progress));
    }
  }

 private:
  struct Visit {
    /// The first that was seen stands for its whole place.
    Pose pose;
    /// The furthest on which it has been reached, with each set of open locks.
    std::map<LockSet, Leg> legs;
    bool explored = false;
  };
  struct Lead {
    Leg leg;
    float metres_to_go;
    NodeId node;
    LockSet open;
    bool operator<(const Lead& other) const {
      return std::tie(leg, other.metres_to_go) < std::tie(other.leg, metres_to_go);
    }
  };

  void start_from(Vec2 feet, Progress progress) {
    const Pose pose = rehearsal_.appear_at(feet);
    const Attempt landing =
        rehearsal_.perform(course_.with_open(progress.open, pose), manoeuvres_.front());
    const Progress landed{leg_after(progress.leg, landing.touched),
                          progress.open | landing.end.open};
    reach(node_at(course_.place_of(pose), pose), landed);
    if (!landing.died) reach(node_at(course_.place_of(landing.end), landing.end), landed);
  }

  NodeId node_at(const Place& place, const Pose& pose) {
    const auto [entry, is_new] =
        graph_.nodes.try_emplace(place, static_cast<NodeId>(visits_.size()));
    if (is_new) {
      visits_.push_back({pose});
      graph_.edges.emplace_back();
    }
    return entry->second;
  }

  void reach(std::optional<NodeId> node, Progress progress) {
    const Leg last_leg = course_.leg_count() - 1;
    const Leg racing = std::min(progress.leg, last_leg);
    if (node) {
      const auto [furthest, is_new] = visits_[*node].legs.try_emplace(progress.open, racing);
      if (is_new || furthest->second < racing) {
        furthest->second = racing;
        const Vec2 target = bounds(course_.target(racing).shapes).centre();
        leads_.push(
            {racing, length(target - visits_[*node].pose.body.position), *node, progress.open});
      }
    }
    while (furthest_leg_ < progress.leg) {
      const Leg ended = furthest_leg_++;
      if (ended < last_leg) start_from(course_.target(ended).target, {ended + 1, progress.open});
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
      for (auto& [edge, end_place, end] : edge_finder_.outcomes_of(pose, manoeuvres_[index])) {
        edge.manoeuvre = static_cast<std::uint16_t>(index);
        if (end_place) edge.to = node_at(*end_place, end);
        const bool leads_on = edge.to && (edge.to != node || edge.opens != 0);
        if (leads_on || !edge.touched.empty()) edges.push_back(std::move(edge));
      }
    }
    graph_.edges[node] = std::move(edges);
  }

  const Course& course_;
  std::vector<Manoeuvre> manoeuvres_;
  Rehearsal rehearsal_;
  EdgeFinder edge_finder_;
  Graph graph_;
  std::vector<Visit> visits_;
  std::priority_queue<Lead> leads_;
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
                                         std::int64_t max_steps,
                                         const std::function<bool()>& is_late) {
  const Course course(level, settings);
  if (course.leg_count() == 0) return std::nullopt;
  RouteSearch search(course);
  while (search.furthest_leg() < course.leg_count()) {
    if (search.steps_taken() > max_steps || (is_late && is_late())) return std::nullopt;
    if (!search.is_complete()) {
      search.visit_next();
      continue;
    }
    if (course.locks().has_left_some_out()) return std::nullopt;
    const Leg leg = search.furthest_leg();
    return fmt::format(
        "found no way from {} to {}, so racing bots cannot finish: look for a gap that is too "
        "wide or a ledge that is too high for the player's settings{}{}",
        leg == 0 ? "the spawns" : describe_target(course, leg - 1), describe_target(course, leg),
        course.locks().end() == 1
            ? ""
            : ", or for a gate whose key or switch is out of reach or must be held",
        level->level.crates.empty() ? "" : " (the search makes no use of crates)");
  }
  return std::nullopt;
}

SharedRouteMap map_routes(const SharedLevel& level, const Settings& settings,
                          const std::stop_token& stop) {
  const Course course(level, settings);
  if (course.leg_count() == 0) return nullptr;
  RouteSearch search(course);
  const auto search_on = [&] {
    while (!search.is_complete() && search.steps_taken() < max_search_steps &&
           !stop.stop_requested()) {
      search.visit_next();
    }
  };
  search_on();
  // A crate or another player may hold a switch, and the pilot must then know the way beyond.
  if (course.locks().held() != 0) search.start_with(course.locks().held());
  search_on();
  return std::make_shared<const RouteMap>(course, search.take_graph());
}

}  // namespace seamless::navigation
