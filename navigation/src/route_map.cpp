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
      ticks_to_go_(index_of({course_.leg_count()}), std::vector(graph_.edges.size(), unreachable)) {
  std::vector<Departures> arrivals(graph_.edges.size());
  Departures advances;
  for (NodeId node = 0; node < graph_.edges.size(); ++node) {
    for (const Edge& edge : graph_.edges[node]) {
      if (edge.to) arrivals[*edge.to].emplace_back(node, &edge);
      if (!edge.touched.empty() || edge.opens != 0) advances.emplace_back(node, &edge);
    }
  }
  // No edge leads to an earlier leg, or to a smaller set of locks.
  for (Leg leg = course_.leg_count(); leg-- > 0;) {
    for (LockSet open = course_.locks().end(); open-- > 0;) fill({leg, open}, advances, arrivals);
  }
}

/// Dijkstra's algorithm, backwards from the edges that end the leg or open a lock.
void RouteMap::fill(Progress progress, const Departures& advances,
                    const std::vector<Departures>& arrivals) {
  using Entry = std::pair<float, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  std::vector<float>& best = ticks_to_go_[index_of(progress)];
  const auto offer = [&](NodeId node, const Edge& edge) {
    const float ticks = edge.ticks + ticks_after(edge, progress);
    if (ticks >= best[node]) return;
    best[node] = ticks;
    frontier.emplace(ticks, node);
  };
  for (const auto& [from, edge] : advances) offer(from, *edge);
  while (!frontier.empty()) {
    const auto [ticks, node] = frontier.top();
    frontier.pop();
    if (ticks > best[node]) continue;
    for (const auto& [from, edge] : arrivals[node]) offer(from, *edge);
  }
}

std::size_t RouteMap::index_of(Progress progress) const {
  return std::size_t{progress.leg} * course_.locks().end() + progress.open;
}

float RouteMap::ticks_after(const Edge& edge, Progress progress) const {
  if (!edge.works_with(progress.open)) return unreachable;
  const Progress next = edge.after(progress);
  if (next.leg == course_.leg_count()) return 0;
  return edge.to ? ticks_to_go_[index_of(next)][*edge.to] : unreachable;
}

float RouteMap::mapped_ticks(const Place& place, Progress progress) const {
  const auto found = graph_.nodes.find(place);
  return found != graph_.nodes.end() ? ticks_to_go_[index_of(progress)][found->second]
                                     : unreachable;
}

float RouteMap::ticks_to_go(const Place& place, Progress progress) const {
  if (progress.leg >= course_.leg_count()) return 0;
  if (graph_.nodes.contains(place)) return mapped_ticks(place, progress);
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
        best = std::min(best, mapped_ticks(other, progress) + doubt_per_cell * cells);
      }
    }
  }
  return best;
}

std::vector<const Edge*> RouteMap::ways_on(const Place& place, Progress progress) const {
  std::vector<const Edge*> ways;
  const auto found = graph_.nodes.find(place);
  if (found == graph_.nodes.end()) return ways;
  for (const Edge& edge : graph_.edges[found->second]) {
    if (ticks_after(edge, progress) < ticks_to_go_[index_of(progress)][found->second])
      ways.push_back(&edge);
  }
  std::ranges::stable_sort(
      ways, {}, [&](const Edge* edge) { return edge->ticks + ticks_after(*edge, progress); });
  return ways;
}

}  // namespace seamless::navigation
