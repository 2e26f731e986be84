#include "svg/picture.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace seamless::importer {
namespace {

/// By role.
constexpr std::array<std::string_view, 24> colours = {
    "#5d6b82", "#d9a441", "#a5ecff", "#ff6fc8", "#9b7bff", "#c7d65a", "#f0443e", "#3d9bff",
    "#35d07f", "#19d3c5", "#ff8a3d", "#a8734a", "#ffffff", "#273042", "#ffe066", "#b6ff5c",
    "#2fa39a", "#c9b79c", "#c2566e", "#7fb8e8", "#f79ad3", "#d98e5f", "#f4f4b8", "#c9ced8"};
static_assert(colours.size() == static_cast<std::size_t>(Role::tether) + 1);
constexpr std::string_view path_colour = "#fff04d";

constexpr float margin_px = 16;
constexpr float title_px = 40;
constexpr float least_width_px = 640;
constexpr Vec2 legend_entry_px{150, 24};

std::string_view colour(Role role) { return colours.at(static_cast<std::size_t>(role)); }

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const bool is_markup = letter == '<' || letter == '>' || letter == '&';
    result += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return result;
}

/// Aims at a picture 1,600 pixels long, but keeps a player visible in a very long level.
float pixels_per_metre(Vec2 size) {
  const float longest = std::max({size.x, size.y, 1.0F});
  return std::min(std::clamp(1600 / longest, 6.0F, 32.0F), 16000 / longest);
}

}  // namespace

Picture::Picture(const Box& area) : area_(area), scale_(pixels_per_metre(area.size())) {}

void Picture::fill(std::span<const Polygon> shapes, Role role, float opacity) {
  roles_.insert(role);
  std::string outline;
  for (const Polygon& shape : shapes) outline += path_data(shape.vertices()) + 'Z';
  // A dark edge shows the seams between pieces, but would hide a thin one.
  const Vec2 size_px = bounds(shapes).size() * scale_;
  const bool has_edge = std::min(size_px.x, size_px.y) > 4 && role != Role::decoration;
  body_ += fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}" stroke="{}" stroke-width=".5"/>)"
                       "\n",
                       outline, colour(role), opacity, has_edge ? "#10141c" : colour(role));
}

void Picture::disc(Vec2 centre, float radius, Role role) {
  roles_.insert(role);
  const Vec2 at = to_pixels(centre);
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="#10141c"/>)"
                       "\n",
                       at.x, at.y, radius * scale_, colour(role));
}

void Picture::dot(Vec2 centre, Role role) { disc(centre, std::min(4 / scale_, 0.35F), role); }

void Picture::line(std::span<const Vec2> points, Role role, std::string_view dashes) {
  roles_.insert(role);
  stroke(points, colour(role), dashes);
}

void Picture::arrow(std::span<const Vec2> points, Role role) {
  line(points, role);
  const Vec2 tip = points.back();
  const Vec2 last = tip - points[points.size() - 2];
  if (last == Vec2{}) return;
  const Vec2 back = last * (-6 / scale_ / length(last));
  const Vec2 aside = Vec2{-back.y, back.x} * 0.6F;
  line(std::array{tip + back + aside, tip, tip + back - aside}, role);
}

void Picture::trace(std::span<const Vec2> points) {
  has_trace_ = true;
  stroke(points, path_colour, "none");
}

void Picture::stroke(std::span<const Vec2> points, std::string_view paint,
                     std::string_view dashes) {
  body_ += fmt::format(
      R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.5" stroke-dasharray="{}"/>)"
      "\n",
      path_data(points), paint, dashes);
}

void Picture::label(Vec2 centre, std::string_view text) {
  const Vec2 at = to_pixels(centre);
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)"
                       "\n",
                       at.x, at.y + 5, escaped(text));
}

std::string Picture::finish(const Level& level) const {
  const float width = std::max(area_.size().x * scale_ + 2 * margin_px, least_width_px);
  Vec2 next{margin_px, title_px + area_.size().y * scale_ + margin_px};
  std::string legend;
  const auto add_entry = [&](std::string_view text, std::string_view fill) {
    if (next.x + legend_entry_px.x > width) next = {margin_px, next.y + legend_entry_px.y};
    legend += fmt::format(R"(<rect x="{}" y="{}" width="14" height="14" fill="{}"/>)"
                          R"(<text x="{}" y="{}">{}</text>)"
                          "\n",
                          next.x, next.y, fill, next.x + 20, next.y + 12, text);
    next.x += legend_entry_px.x;
  };
  for (const Role role : roles_) add_entry(name(role), colour(role));
  if (has_trace_) add_entry("path", path_colour);

  const Vec2 corner = to_pixels({0, level.size.y});
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:.0f} {1:.0f}" width="{0:.0f}" )"
      R"(height="{1:.0f}" font-family="sans-serif" font-size="13" fill="#e8ecf4">
<rect width="100%" height="100%" fill="#0b0e14"/>
<text x="16" y="26" font-size="16">{2} ({3:g} × {4:g} m)</text>
<rect x="{5}" y="{6}" width="{7}" height="{8}" fill="#161c28"/>
{9}{10}</svg>
)",
      width, next.y + legend_entry_px.y + margin_px / 2, escaped(level.name), level.size.x,
      level.size.y, corner.x, corner.y, level.size.x * scale_, level.size.y * scale_, body_,
      legend);
}

Vec2 Picture::to_pixels(Vec2 point) const {
  return {margin_px + (point.x - area_.min.x) * scale_,
          title_px + (area_.max.y - point.y) * scale_};
}

std::string Picture::path_data(std::span<const Vec2> points) const {
  std::string data;
  bool joined = false;
  for (const Vec2 point : points) {
    const Vec2 at = to_pixels(point);
    if (is_finite(at)) data += fmt::format("{}{:.1f} {:.1f}", joined ? 'L' : 'M', at.x, at.y);
    joined = is_finite(at);
  }
  return data;
}

}  // namespace seamless::importer
