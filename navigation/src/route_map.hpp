#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <vector>

#include "manoeuvre.hpp"

namespace seamless::navigation {

using NodeId = std::uint32_t;

/// One manoeuvre from one place, as it turned out in the search.
struct Edge {
  /// Empty if the player died, which after touching a goal does no harm.
  std::optional<NodeId> to;
  std::uint16_t manoeuvre = 0;
  /// It only works while a mover is in the right part of its cycle.
  bool timed = false;
  /// With the manoeuvre's effort, and the likely wait for that mover.
  float ticks = 0;
  std::vector<Leg> touched;
  LockSet needs_open = 0;
  LockSet needs_shut = 0;
  LockSet opens = 0;

  bool works_with(LockSet open) const {
    return (needs_open & ~open) == 0 && (needs_shut & open) == 0;
  }
  /// A lock that shuts again after a time counts as staying open.
  Progress after(Progress before) const {
    return {leg_after(before.leg, touched), before.open | opens};
  }
};

struct Graph {
  std::unordered_map<Place, NodeId, PlaceHash> nodes;
  /// By the node that they leave.
  std::vector<std::vector<Edge>> edges;
};

class RouteMap {
 public:
  static constexpr float unreachable = std::numeric_limits<float>::infinity();

  RouteMap(Course course, Graph graph);

  const Course& course() const { return course_; }
  const std::vector<Manoeuvre>& manoeuvres() const { return manoeuvres_; }

  /// To the finish. A place that the search never saw is judged by its neighbours.
  float ticks_to_go(const Place& place, Progress progress) const;
  /// The edges from there that lead nearer to the finish, the best first.
  std::vector<const Edge*> ways_on(const Place& place, Progress progress) const;

 private:
  /// Edges, each with the node that it leaves.
  using Departures = std::vector<std::pair<NodeId, const Edge*>>;

  void fill(Progress progress, const Departures& advances, const std::vector<Departures>& arrivals);
  std::size_t index_of(Progress progress) const;
  /// From its end.
  float ticks_after(const Edge& edge, Progress progress) const;
  float mapped_ticks(const Place& place, Progress progress) const;

  Course course_;
  std::vector<Manoeuvre> manoeuvres_;
  Graph graph_;
  /// By progress and node.
  std::vector<std::vector<float>> ticks_to_go_;
};

}  // namespace seamless::navigation
