#include "geometry/convex.hpp"

#include <algorithm>
#include <cmath>

#include "limits.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// A little more than the shortest edge of a sound polygon.
constexpr double narrowest_m = 0.006;
constexpr double tolerance_m = 1e-7;

/// Runs from left to right.
struct Edge {
  Point left;
  Point right;

  Point at(double x) const {
    return {x, std::lerp(left.y, right.y, (x - left.x) / (right.x - left.x))};
  }
};

/// Gives points that are nearly above each other the same x, so that no slab is a sliver.
void align_columns(std::vector<Point>& points) {
  std::vector<Point*> sorted;
  sorted.reserve(points.size());
  for (Point& point : points) sorted.push_back(&point);
  std::sort(sorted.begin(), sorted.end(), [](Point* a, Point* b) { return a->x < b->x; });
  double column = sorted.front()->x;
  for (Point* point : sorted) {
    if (point->x - column >= narrowest_m) column = point->x;
    point->x = column;
  }
}

std::vector<Edge> edges_of(std::span<const Point> points) {
  std::vector<Edge> edges;
  Point from = points.back();
  for (const Point to : points) {
    if (from.x != to.x) edges.push_back(from.x < to.x ? Edge{from, to} : Edge{to, from});
    from = to;
  }
  return edges;
}

std::optional<double> crossing_x(const Edge& a, const Edge& b) {
  const double left = std::max(a.left.x, b.left.x);
  const double right = std::min(a.right.x, b.right.x);
  if (left >= right) return std::nullopt;
  const double before = a.at(left).y - b.at(left).y;
  const double after = a.at(right).y - b.at(right).y;
  if (before * after >= -tolerance_m * tolerance_m) return std::nullopt;
  return std::lerp(left, right, before / (before - after));
}

/// A convex piece that grows to the right, one trapezoid at a time.
struct Strip {
  std::vector<Point> lower;
  std::vector<Point> upper;

  /// Takes in `next` if it joins on and the two are convex together.
  bool extend(const Strip& next) {
    if (length(lower.back() - next.lower[0]) > tolerance_m ||
        length(upper.back() - next.upper[0]) > tolerance_m) {
      return false;
    }
    const double lower_turn = turn(lower, next.lower[1]);
    const double upper_turn = -turn(upper, next.upper[1]);
    const bool lower_bends = lower_turn > tolerance_m;
    const bool upper_bends = upper_turn > tolerance_m;
    const std::size_t vertices =
        lower.size() + upper.size() + (lower_bends ? 1 : 0) + (upper_bends ? 1 : 0);
    if (std::min(lower_turn, upper_turn) < -tolerance_m || vertices > Polygon::max_vertices) {
      return false;
    }
    if (!lower_bends) lower.pop_back();
    if (!upper_bends) upper.pop_back();
    lower.push_back(next.lower[1]);
    upper.push_back(next.upper[1]);
    return true;
  }

  Convex finish() const {
    Convex piece = lower;
    piece.insert(piece.end(), upper.rbegin(), upper.rend());
    return piece;
  }

  /// How far `next` lies to the left of where the chain was heading.
  static double turn(const std::vector<Point>& chain, Point next) {
    const Point heading = chain.back() - chain[chain.size() - 2];
    return cross(heading, next - chain.back()) / length(heading);
  }
};

/// What is inside between two vertical lines with no vertex or crossing between them, upwards.
std::vector<Strip> trapezoids(std::span<const Edge> edges, double left, double right) {
  std::vector<Edge> cut;
  for (const Edge& edge : edges) {
    if (edge.left.x <= left && right <= edge.right.x)
      cut.push_back({edge.at(left), edge.at(right)});
  }
  std::sort(cut.begin(), cut.end(), [](const Edge& a, const Edge& b) {
    return a.left.y + a.right.y < b.left.y + b.right.y;
  });
  std::vector<Strip> strips;
  for (std::size_t low = 0; low + 1 < cut.size(); low += 2) {
    strips.push_back({{cut[low].left, cut[low].right}, {cut[low + 1].left, cut[low + 1].right}});
  }
  return strips;
}

/// Extends the open strips by the next slab's trapezoids, and finishes those that end here.
void advance(std::vector<Strip>& open, std::vector<Strip> next, std::vector<Convex>& pieces) {
  auto trapezoid = next.begin();
  for (Strip& strip : open) {
    while (trapezoid != next.end() && trapezoid->lower[0].y < strip.lower.back().y - tolerance_m) {
      ++trapezoid;
    }
    if (trapezoid != next.end() && strip.extend(*trapezoid)) {
      *trapezoid++ = std::move(strip);
    } else {
      pieces.push_back(strip.finish());
    }
  }
  open = std::move(next);
}

/// A floor hangs below its line, so that feet rest where the designer drew it. A wall is centred.
void add_thin_solid(Point from, Point to, std::vector<Convex>& pieces) {
  const Point along = to - from;
  if (length(along) < narrowest_m) return;
  if (std::abs(along.y) <= 2 * std::abs(along.x)) {
    if (along.x < 0) std::swap(from, to);
    const Point down{0, -thin_solid_m};
    pieces.push_back({from + down, to + down, to, from});
  } else {
    if (along.y < 0) std::swap(from, to);
    const Point half{thin_solid_m / 2, 0};
    pieces.push_back({from - half, from + half, to + half, to - half});
  }
}

Point farthest_from(Point origin, std::span<const Point> points) {
  return *std::max_element(points.begin(), points.end(), [origin](Point a, Point b) {
    return length(a - origin) < length(b - origin);
  });
}

/// The points as one piece, if they make a sound polygon in either direction.
std::optional<Convex> as_one_piece(std::span<const Point> points) {
  if (points.size() > Polygon::max_vertices) return std::nullopt;
  Convex piece(points.begin(), points.end());
  if (points.size() > 2 && cross(points[1] - points[0], points[2] - points[0]) < 0) {
    std::reverse(piece.begin(), piece.end());
  }
  // From the bottom left, which is where Polygon::of starts a box.
  const auto lowest = std::min_element(piece.begin(), piece.end(), [](Point a, Point b) {
    return std::pair(a.y, a.x) < std::pair(b.y, b.x);
  });
  std::rotate(piece.begin(), lowest, piece.end());
  Polygon polygon{.count = static_cast<std::uint8_t>(piece.size())};
  std::transform(piece.begin(), piece.end(), polygon.points.begin(), to_vector);
  return is_sound(polygon) ? std::optional(piece) : std::nullopt;
}

/// The position of a vertex that keeps the polygon from being sound.
std::size_t flattest_vertex(const Polygon& polygon) {
  std::size_t flattest = 0;
  float least = INFINITY;
  for (std::size_t index = 0; index < polygon.count; ++index) {
    const Vec2 before = polygon.points[(index + polygon.count - 1) % polygon.count];
    const Vec2 after = polygon.points[(index + 1) % polygon.count];
    const float area = cross(polygon.points[index] - before, after - before);
    if (area < least) {
      least = area;
      flattest = index;
    }
  }
  return flattest;
}

}  // namespace

std::vector<Convex> Splitter::split(const Outline& outline) {
  const std::vector<Point>& points = outline.points;
  std::vector<Convex> pieces;
  if (outline.kind == Outline::Kind::line) {
    for (std::size_t to = 1; to < points.size(); ++to) {
      add_thin_solid(points[to - 1], points[to], pieces);
    }
  } else if (outline.kind == Outline::Kind::area) {
    if (std::optional<Convex> whole = as_one_piece(points)) return {*whole};
    pieces = split_area(points);
    std::erase_if(pieces, [](const Convex& piece) { return !to_polygon(piece); });
    if (pieces.empty()) {
      const Point end = farthest_from(points.front(), points);
      add_thin_solid(farthest_from(end, points), end, pieces);
    }
  }
  return pieces;
}

// Cuts along vertical lines. Unlike ear clipping, that copes with outlines that touch or cross
// themselves, and it gives hills upright columns instead of fans of slivers.
std::vector<Convex> Splitter::split_area(std::vector<Point> points) {
  constexpr std::size_t steps_per_trapezoid = 200;
  spend(points.size() * points.size());
  align_columns(points);
  const std::vector<Edge> edges = edges_of(points);

  std::vector<double> cuts;
  cuts.reserve(points.size());
  for (const Point point : points) cuts.push_back(point.x);
  for (std::size_t second = 0; second < edges.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const std::optional<double> x = crossing_x(edges[first], edges[second]);
      if (!x) continue;
      spend(edges.size() + steps_per_trapezoid);
      cuts.push_back(*x);
    }
  }
  std::sort(cuts.begin(), cuts.end());
  const auto coincide = [](double a, double b) { return b - a < tolerance_m; };

  std::vector<Convex> pieces;
  std::vector<Strip> open;
  for (std::size_t right = 1; right < cuts.size(); ++right) {
    if (coincide(cuts[right - 1], cuts[right])) continue;
    advance(open, trapezoids(edges, cuts[right - 1], cuts[right]), pieces);
    spend(open.size() * steps_per_trapezoid);
  }
  advance(open, {}, pieces);
  return pieces;
}

void Splitter::spend(std::size_t steps) {
  if (steps > steps_left_) {
    refuse("the level's polygons are too intricate to split; draw them with fewer points");
  }
  steps_left_ -= steps;
}

Vec2 to_vector(Point point) {
  if (!(std::abs(point.x) <= level_limit::coordinate_m &&
        std::abs(point.y) <= level_limit::coordinate_m)) {
    refuse("it lies at {:g}, {:g} m, far outside the limit of 8 km a side", point.x, point.y);
  }
  // Whole micrometres, so that a corner which two pieces reach by different sums is one point.
  const auto tidy = [](double value) { return static_cast<float>(std::rint(value * 1e6) / 1e6); };
  return {tidy(point.x) + 0.0F, tidy(point.y) + 0.0F};
}

std::optional<Polygon> to_polygon(std::span<const Point> piece, Point offset) {
  Polygon polygon;
  for (const Point point : piece) polygon.points.at(polygon.count++) = to_vector(point + offset);
  while (!is_sound(polygon)) {
    if (polygon.count <= 3) return std::nullopt;
    auto* const dropped = polygon.points.begin() + flattest_vertex(polygon);
    std::move(dropped + 1, polygon.points.end(), dropped);
    --polygon.count;
  }
  return polygon;
}

}  // namespace seamless::importer
