#include <algorithm>
#include <charconv>
#include <cmath>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

/// A line of `hud.board` is a player's id, a space and any text.
std::vector<BoardRow> published_board(const Scene& scene) {
  std::vector<BoardRow> rows;
  for (const std::string_view line : scene.lines_of("hud.board")) {
    BoardRow row{.rank = rows.size() + 1};
    std::from_chars(line.data(), line.data() + line.size(), row.id);
    if (!scene.names.contains(row.id)) continue;
    row.text = line.substr(std::min(line.find(' '), line.size() - 1) + 1);
    row.is_out = row.text == "out";
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string published_detail(const Scene& scene) {
  std::string detail = scene.value_of("hud.detail");
  const std::string until = scene.value_of("hud.until");
  sim::Tick tick = 0;
  if (std::from_chars(until.data(), until.data() + until.size(), tick).ec != std::errc{})
    return detail;
  const double left_s = std::ceil((static_cast<double>(tick) - scene.tick) / scene.tick_rate);
  return detail + (detail.empty() ? "" : " · ") + clock_text(left_s, 0);
}

void paint_published_title(Canvas& canvas, const Scene& scene) {
  constexpr float most_width = 520;
  const std::string title = fitted(canvas, scene.value_of("hud.title"), 20, most_width);
  const std::string detail = fitted(canvas, published_detail(scene), 14, most_width);
  if (title.empty() && detail.empty()) return;
  const float x = canvas.size().x / 2;
  const float width = std::max(canvas.text_width(title, 20), canvas.text_width(detail, 14)) + 36;
  const float title_height = title.empty() ? 12 : 40;
  const float height = title_height + (detail.empty() ? 0.0F : 22.0F);
  canvas.rectangle({{x - width / 2, margin}, {x + width / 2, margin + height}}, palette::panel,
                   panel_radius);
  canvas.text(title, {x, margin + 20}, {20, palette::gold, Align::centre});
  canvas.text(detail, {x, margin + title_height + 5}, {14, palette::text, Align::centre});
}

}  // namespace

void paint_published(Canvas& canvas, const Scene& scene, sim::PlayerId followed) {
  const std::string note = scene.value_of("hud.note." + std::to_string(scene.player));
  if (const std::string heading = scene.value_of("hud.heading"); !heading.empty()) {
    return paint_standings(canvas, scene, published_board(scene), heading, note);
  }
  paint_leaders(canvas, scene, published_board(scene), followed);
  paint_published_title(canvas, scene);
  if (!note.empty()) {
    paint_label(canvas, fitted(canvas, note, 15, 520), {canvas.size().x / 2, margin + 86}, 15,
                palette::gold);
  }
  paint_shout(canvas, fitted(canvas, scene.value_of("hud.shout"), 110, canvas.size().x), 1);
}

}  // namespace seamless::play
