#include "sim/level/validate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/level/compiled_level.hpp"
#include "sim/level/validation_parts.hpp"

namespace seamless::sim {

using namespace validation;

namespace {

/// Twice the distance at which Box2D welds vertices.
constexpr double shortest_edge_m = 0.005;
constexpr double least_thickness_m = 0.001;
/// Single precision errs by about a tenth of this share of a triangle's longest side.
constexpr double least_thickness_share = 1e-6;

double squared_distance(Vec2 a, Vec2 b) {
  const double x = double{a.x} - b.x;
  const double y = double{a.y} - b.y;
  return x * x + y * y;
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t character_bytes(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const std::size_t count = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || count > text.size()) return 0;
  std::uint32_t code = lead & (0x7FU >> count);
  for (const unsigned char byte : text.substr(1, count - 1)) {
    if ((byte & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  const std::uint32_t least = count == 4 ? 0x10000 : count == 3 ? 0x800 : 0xA0;
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least && code <= 0x10FFFF && !surrogate ? count : 0;
}

/// `text` cut to `limit`, with '?' for each byte that is neither printable nor among `controls`.
std::string printable(std::string_view text, std::size_t limit, std::string_view controls) {
  std::string kept;
  while (!text.empty()) {
    const bool is_allowed = controls.find(text[0]) != std::string_view::npos;
    const std::size_t count = is_allowed ? 1 : character_bytes(text);
    const std::string_view character = count > 0 ? text.substr(0, count) : "?";
    if (kept.size() + character.size() > limit) break;
    kept += character;
    text.remove_prefix(character.size());
  }
  return kept;
}

void check(const Subject& subject, const Piece& piece) {
  subject.require(is_terrain(piece.role), "has a role that terrain cannot have");
  subject.check_shapes({&piece.shape, 1});
  subject.check_speed(piece.speed);
}

void check(const Subject& subject, const Zone& zone) {
  subject.require(is_zone(zone.role), "has a role that a zone cannot have");
  subject.check_shapes(zone.shapes);
  subject.check_point(zone.target);
  subject.check_name(zone.name);
  subject.check_object(zone.object);
}

void check(const Subject& subject, Vec2 spawn) { subject.check_point(spawn); }
void check(const Subject& subject, const Polygon& shape) { subject.check_shapes({&shape, 1}); }

void check(const Subject& subject, const SettingChange& change) {
  subject.check_name(change.key);
  subject.check_name(change.value);
}

template <typename Element>
void check_all(const Level& level, const std::vector<Element>& elements, std::string_view kind,
               std::size_t limit) {
  check_each(level, elements, kind, limit,
             [](const Subject& subject, const Element& element) { check(subject, element); });
}

}  // namespace

bool is_clear_turn(Vec2 a, Vec2 b, Vec2 c) {
  const auto [shortest, longest] =
      std::minmax({squared_distance(a, b), squared_distance(b, c), squared_distance(c, a)});
  const double twice_area =
      (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
  const double base = std::sqrt(longest);
  return shortest >= shortest_edge_m * shortest_edge_m &&
         twice_area >= base * std::max(least_thickness_m, base * least_thickness_share);
}

bool is_sound(const Polygon& polygon) {
  if (polygon.count < 3 || polygon.count > Polygon::max_vertices) return false;
  const std::span<const Vec2> points = polygon.vertices();
  if (!std::all_of(points.begin(), points.end(), in_reach)) return false;
  // Every three, since neighbours alone also turn left all the way round a pentagram.
  for (std::size_t c = 2; c < points.size(); ++c) {
    for (std::size_t b = 1; b < c; ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        if (!is_clear_turn(points[a], points[b], points[c])) return false;
      }
    }
  }
  return true;
}

std::string printable_name(std::string_view text) {
  return printable(text, level_limit::name_bytes, "");
}

std::string printable_text(std::string_view text) {
  return printable(text, level_limit::text_bytes, "\t\n\r");
}

void validate(const Level& level) {
  if (level.name != printable_name(level.name)) {
    throw LevelError("the level's name is not printable UTF-8 within 255 bytes");
  }
  if (!within(level.size, level_limit::side_m) || level.size.x <= 0 || level.size.y <= 0) {
    throw LevelError(fmt::format("the level is {} by {} m; a side must be above 0 and at most 8 km",
                                 level.size.x, level.size.y));
  }
  if (level.spawns.empty()) throw LevelError("the level has no spawn");

  std::size_t shapes = level.terrain.size() + level.decorations.size();
  for (const Zone& zone : level.zones) shapes += zone.shapes.size();
  for (const Platform& platform : level.platforms) shapes += platform.shapes.size();
  for (const Platform& hazard : level.moving_hazards) shapes += hazard.shapes.size();
  check_count(shapes, level_limit::shapes, "shapes");

  check_all(level, level.terrain, "terrain piece", level_limit::shapes);
  check_all(level, level.zones, "zone", level_limit::zones);
  check_all(level, level.spawns, "spawn", level_limit::spawns);
  check_all(level, level.decorations, "decoration", level_limit::shapes);
  check_all(level, level.settings, "setting", level_limit::settings);
  check_mechanics(level);
  check_drawing(level);
}

}  // namespace seamless::sim
