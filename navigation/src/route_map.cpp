#include "route_map.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <utility>

namespace seamless::navigation {

RouteMap::RouteMap(Course course, Graph graph)
    : course_(std::move(course)),
      manoeuvres_(manoeuvres_for(course_)),
      graph_(std::move(graph)),
      ticks_to_go_(course_.leg_count(), std::vector(graph_.edges.size(), unreachable)) {
  std::vector<std::vector<std::pair<NodeId, const Edge*>>> arrivals(graph_.edges.size());
  for (NodeId node = 0; node < graph_.edges.size(); ++node) {
    for (const Edge& edge : graph_.edges[node]) {
      if (edge.to) arrivals[*edge.to].emplace_back(node, &edge);
    }
  }
  for (Leg leg = course_.leg_count(); leg-- > 0;) fill_leg(leg, arrivals);
}

/// Dijkstra's algorithm, backwards from the edges that end the leg.
void RouteMap::fill_leg(Leg leg,
                        const std::vector<std::vector<std::pair<NodeId, const Edge*>>>& arrivals) {
  using Entry = std::pair<float, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<float>& best = ticks_to_go_[leg];
  const auto offer = [&](NodeId node, const Edge& edge) {
    const float ticks = edge.ticks + ticks_after(edge, leg);
    if (ticks >= best[node]) return;
    best[node] = ticks;
    open.emplace(ticks, node);
  };
  for (NodeId node = 0; node < graph_.edges.size(); ++node) {
    for (const Edge& edge : graph_.edges[node]) {
      if (leg_after(leg, edge.touched) > leg) offer(node, edge);
    }
  }
  while (!open.empty()) {
    const auto [ticks, node] = open.top();
    open.pop();
    if (ticks > best[node]) continue;
    for (const auto& [from, edge] : arrivals[node]) offer(from, *edge);
  }
}

float RouteMap::ticks_after(const Edge& edge, Leg leg) const {
  const Leg next = leg_after(leg, edge.touched);
  if (next == course_.leg_count()) return 0;
  return edge.to ? ticks_to_go_[next][*edge.to] : unreachable;
}

float RouteMap::mapped_ticks(const Place& place, Leg leg) const {
  const auto found = graph_.nodes.find(place);
  return found != graph_.nodes.end() ? ticks_to_go_[leg][found->second] : unreachable;
}

float RouteMap::ticks_to_go(const Place& place, Leg leg) const {
  if (leg >= course_.leg_count()) return 0;
  if (graph_.nodes.contains(place)) return mapped_ticks(place, leg);
  const auto doubt_per_cell = static_cast<float>(course_.ticks(0.2));
  float best = unreachable;
  for (const int across : {-1, 0, 1}) {
    // Further down than up, for a player who stands on a crate or on another's head.
    for (const int up : {-3, -2, -1, 0, 1}) {
      for (const int faster : {-1, 0, 1}) {
        Place other = place;
        other.x += across;
        other.y += up;
        (place.platform == Place::no_platform ? other.pace : other.phase) += faster;
        const int cells = 2 * std::abs(across) + std::abs(up) / 2 + 1;
        best = std::min(best, mapped_ticks(other, leg) + doubt_per_cell * cells);
      }
    }
  }
  return best;
}

std::vector<const Edge*> RouteMap::ways_on(const Place& place, Leg leg) const {
  std::vector<const Edge*> ways;
  const auto found = graph_.nodes.find(place);
  if (found == graph_.nodes.end()) return ways;
  for (const Edge& edge : graph_.edges[found->second]) {
    if (ticks_after(edge, leg) < ticks_to_go_[leg][found->second]) ways.push_back(&edge);
  }
  std::ranges::stable_sort(ways, {},
                           [&](const Edge* edge) { return edge->ticks + ticks_after(*edge, leg); });
  return ways;
}

}  // namespace seamless::navigation
