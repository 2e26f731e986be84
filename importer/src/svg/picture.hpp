// An SVG drawing in the level's metres, which lists the roles that it shows in a legend.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include <seamless/importer/sim_names.hpp>

namespace seamless::importer {

class Picture {
 public:
  explicit Picture(const Box& area);

  void fill(std::span<const Polygon> shapes, Role role, float opacity = 1);
  void disc(Vec2 centre, float radius, Role role);
  /// A disc that is as large at every scale.
  void dot(Vec2 centre, Role role);
  void line(std::span<const Vec2> points, Role role, std::string_view dashes = "none");
  /// A line with a head at its end.
  void arrow(std::span<const Vec2> points, Role role);
  /// A player's way, which breaks at each point that is not finite.
  void trace(std::span<const Vec2> points);
  void label(Vec2 centre, std::string_view text);

  std::string finish(const Level& level) const;

 private:
  void stroke(std::span<const Vec2> points, std::string_view paint, std::string_view dashes);
  Vec2 to_pixels(Vec2 point) const;
  std::string path_data(std::span<const Vec2> points) const;

  Box area_;
  float scale_;
  std::string body_;
  std::set<Role> roles_;
  bool has_trace_ = false;
};

}  // namespace seamless::importer
