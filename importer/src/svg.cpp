#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include <seamless/importer/svg.hpp>

namespace seamless::importer {
namespace {

/// By role.
constexpr std::array<std::string_view, 14> colours = {
    "#5d6b82", "#d9a441", "#a5ecff", "#ff6fc8", "#9b7bff", "#c7d65a", "#f0443e",
    "#3d9bff", "#35d07f", "#19d3c5", "#ff8a3d", "#a8734a", "#ffffff", "#273042"};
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

class Picture {
 public:
  explicit Picture(const Box& area) : area_(area), scale_(pixels_per_metre(area.size())) {}

  void fill(std::span<const Polygon> shapes, Role role, float opacity = 1) {
    roles_.insert(role);
    std::string outline;
    for (const Polygon& shape : shapes) outline += path_data(shape.vertices()) + 'Z';
    // A dark edge shows the seams between pieces, but would hide a thin one.
    const Vec2 size_px = bounds(shapes).size() * scale_;
    const bool has_edge = std::min(size_px.x, size_px.y) > 4 && role != Role::decoration;
    body_ +=
        fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}" stroke="{}" stroke-width=".5"/>)"
                    "\n",
                    outline, colour(role), opacity, has_edge ? "#10141c" : colour(role));
  }

  void line(std::span<const Vec2> points, std::string_view stroke, std::string_view dashes) {
    body_ += fmt::format(
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.5" stroke-dasharray="{}"/>)"
        "\n",
        path_data(points), stroke, dashes);
  }

  void label(Vec2 centre, std::string_view text) {
    const Vec2 at = to_pixels(centre);
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)"
                         "\n",
                         at.x, at.y + 5, text);
  }

  std::string finish(const Level& level, bool has_path) const {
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
    if (has_path) add_entry("path", path_colour);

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

 private:
  Vec2 to_pixels(Vec2 point) const {
    return {margin_px + (point.x - area_.min.x) * scale_,
            title_px + (area_.max.y - point.y) * scale_};
  }

  std::string path_data(std::span<const Vec2> points) const {
    std::string data;
    bool joined = false;
    for (const Vec2 point : points) {
      const Vec2 at = to_pixels(point);
      if (is_finite(at)) data += fmt::format("{}{:.1f} {:.1f}", joined ? 'L' : 'M', at.x, at.y);
      joined = is_finite(at);
    }
    return data;
  }

  Box area_;
  float scale_;
  std::string body_;
  std::set<Role> roles_;
};

void draw_zones(Picture& picture, std::span<const Zone> zones) {
  int checkpoints = 0;
  for (const Zone& zone : zones) {
    picture.fill(zone.shapes, zone.role, zone.role == Role::hazard ? 0.9F : 0.6F);
    const Vec2 centre = bounds(zone.shapes).centre();
    if (zone.role == Role::checkpoint) picture.label(centre, std::to_string(++checkpoints));
    if (zone.role == Role::teleport) {
      picture.line(std::array{centre, zone.target}, colour(zone.role), "2 4");
    }
  }
}

void draw_platform(Picture& picture, const Platform& platform) {
  picture.fill(platform.shapes, Role::moving_platform);
  const Vec2 centre = bounds(platform.shapes).centre();
  std::vector<Vec2> track = platform.path;
  if (platform.loops) track.emplace_back();
  for (Vec2& point : track) point += centre;
  picture.line(track, colour(Role::moving_platform), "5 3");
}

void draw_crate(Picture& picture, const Crate& crate) {
  Polygon shape = Polygon::of(Box::around({}, crate.size));
  const Vec2 across{std::cos(crate.angle), std::sin(crate.angle)};
  for (Vec2& point : shape.points) {
    point = crate.position + across * point.x + Vec2{-across.y, across.x} * point.y;
  }
  picture.fill({&shape, 1}, Role::crate);
}

}  // namespace

std::string level_svg(const Level& level, std::span<const Vec2> path) {
  Box area{{}, level.size};
  for (const Piece& piece : level.terrain) area = enclose(area, piece.shape.bounds());
  for (const Zone& zone : level.zones) area = enclose(area, bounds(zone.shapes));
  for (const Platform& platform : level.platforms) area = enclose(area, bounds(platform.shapes));
  for (const Crate& crate : level.crates)
    area = enclose(area, Box::around(crate.position, crate.size));
  for (const Vec2 feet : level.spawns) area = enclose(area, {feet, feet + Vec2{0, 1}});
  Picture picture(area);

  if (!level.decorations.empty()) picture.fill(level.decorations, Role::decoration);
  for (const Piece& piece : level.terrain) picture.fill({&piece.shape, 1}, piece.role);
  draw_zones(picture, level.zones);
  for (const Platform& platform : level.platforms) draw_platform(picture, platform);
  for (const Crate& crate : level.crates) draw_crate(picture, crate);
  for (const Vec2 feet : level.spawns) {
    const Polygon marker{{feet, feet + Vec2{0.3F, 0.7F}, feet + Vec2{-0.3F, 0.7F}}, 3};
    picture.fill({&marker, 1}, Role::spawn);
  }
  if (!path.empty()) picture.line(path, path_colour, "none");
  return picture.finish(level, !path.empty());
}

}  // namespace seamless::importer
