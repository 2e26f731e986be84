// Lists of players, for the race and for any other game.
#include <algorithm>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

constexpr float row_height = 22;
constexpr std::size_t rows_in_the_corner = 8;
constexpr std::size_t rows_per_column = 16;

void paint_row(Canvas& canvas, const Scene& scene, const BoardRow& row, Vec2 start, float width) {
  constexpr float size = 13;
  const float strength = row.is_out ? 0.5F : 1;
  if (row.id == scene.player) {
    canvas.rectangle(Box::around(start + Vec2{width / 2, 0}, {width - 10, row_height}),
                     palette::white.faded(0.1F), 6);
  }
  canvas.text(std::to_string(row.rank), start + Vec2{30, 0},
              {size, palette::quiet_text.faded(strength), Align::right});
  canvas.text(fitted(canvas, scene.name_of(row.id), size, width - 130), start + Vec2{40, 0},
              {size, scene.colour_of(row.id).faded(strength)});
  canvas.text(fitted(canvas, row.text, size, 80), start + Vec2{width - 14, 0},
              {size, palette::text.faded(strength), Align::right});
}

}  // namespace

void paint_leaders(Canvas& canvas, const Scene& scene, std::vector<BoardRow> rows,
                   sim::PlayerId followed) {
  if (rows.empty()) return;
  if (rows.size() > rows_in_the_corner) {
    const auto own =
        std::ranges::find(rows.begin() + rows_in_the_corner, rows.end(), followed, &BoardRow::id);
    if (own != rows.end()) rows[rows_in_the_corner - 1] = *own;
    rows.resize(rows_in_the_corner);
  }
  constexpr float width = 240;
  Vec2 next{canvas.size().x - margin - width, margin};
  canvas.rectangle({next, next + Vec2{width, static_cast<float>(rows.size()) * row_height + 14}},
                   palette::panel, panel_radius);
  next.y += 18;
  for (const BoardRow& row : rows) {
    paint_row(canvas, scene, row, next, width);
    next.y += row_height;
  }
}

void paint_standings(Canvas& canvas, const Scene& scene, const std::vector<BoardRow>& rows,
                     const std::string& title, const std::string& footer) {
  constexpr float column_width = 340;
  const std::size_t columns = rows.size() > rows_per_column ? 2 : 1;
  const std::size_t per_column = (rows.size() + columns - 1) / columns;
  const Box box = Box::around(canvas.size() * 0.5F - Vec2{0, 30},
                              {static_cast<float>(columns) * column_width + 40,
                               static_cast<float>(per_column) * row_height + 124});
  canvas.rectangle(box, {palette::panel.rgb, 0.92F}, 16);
  canvas.text(fitted(canvas, title, 26, box.size().x - 40), {box.centre().x, box.min.y + 38},
              {26, palette::gold, Align::centre});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t column = i / per_column;
    const Vec2 offset{20 + static_cast<float>(column) * column_width,
                      82 + static_cast<float>(i % per_column) * row_height};
    paint_row(canvas, scene, rows[i], box.min + offset, column_width);
  }
  canvas.text(fitted(canvas, footer, 14, box.size().x - 40), {box.centre().x, box.max.y - 26},
              {14, palette::quiet_text, Align::centre});
}

}  // namespace seamless::play
