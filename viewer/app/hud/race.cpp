#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

using sim::RacePhase;

constexpr float row_height = 22;
constexpr std::size_t rows_while_running = 8;
constexpr std::size_t rows_per_column = 16;
constexpr double warning_s = 15;

struct Row {
  sim::PlayerId id;
  sim::Racer racer;
  std::size_t rank = 0;
};

/// Those with a place, then those on their way by checkpoints, then those who are out.
std::vector<Row> ranking(const sim::RaceState& race) {
  std::vector<Row> rows;
  rows.reserve(race.racers.size());
  for (const auto& [id, racer] : race.racers) rows.push_back({id, racer});
  std::ranges::stable_sort(rows, {}, [&](const Row& row) {
    const bool out_before = row.racer.knocked_out_in != 0 && row.racer.knocked_out_in < race.round;
    return std::tuple(out_before, row.racer.place == 0, row.racer.place, ~row.racer.checkpoints);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool level_with_last = i > 0 && rows[i].racer == rows[i - 1].racer;
    rows[i].rank = level_with_last ? rows[i - 1].rank : i + 1;
    if (rows[i].racer.place != 0) rows[i].rank = rows[i].racer.place;
  }
  return rows;
}

double seconds_until(const Scene& scene, sim::Tick tick) {
  return (static_cast<double>(tick) - scene.tick) / scene.tick_rate;
}

std::string outcome(const Scene& scene, const sim::Racer& racer) {
  if (racer.knocked_out_in != 0 && racer.knocked_out_in < scene.race.round) {
    return fmt::format("out in {}", racer.knocked_out_in);
  }
  if (racer.time_ticks)
    return clock_text(static_cast<double>(*racer.time_ticks) / scene.tick_rate, 2);
  if (racer.place != 0) return "no time";
  return fmt::format("⚑ {}/{}", racer.checkpoints, scene.race.checkpoints);
}

void paint_row(Canvas& canvas, const Scene& scene, const Row& row, Vec2 start, float width) {
  constexpr float size = 13;
  const float strength = row.racer.knocked_out_in != 0 ? 0.5F : 1;
  if (row.id == scene.player) {
    canvas.rectangle(Box::around(start + Vec2{width / 2, 0}, {width - 10, row_height}),
                     palette::white.faded(0.1F), 6);
  }
  canvas.text(std::to_string(row.rank), start + Vec2{30, 0},
              {size, palette::quiet_text.faded(strength), Align::right});
  canvas.text(fitted(canvas, scene.name_of(row.id), size, width - 130), start + Vec2{40, 0},
              {size, palette::player(row.id, scene.player).faded(strength)});
  canvas.text(outcome(scene, row.racer), start + Vec2{width - 14, 0},
              {size, palette::text.faded(strength), Align::right});
}

void paint_leaders(Canvas& canvas, const Scene& scene, sim::PlayerId followed) {
  std::vector<Row> rows = ranking(scene.race);
  if (rows.empty()) return;
  if (rows.size() > rows_while_running) {
    const auto own =
        std::ranges::find(rows.begin() + rows_while_running, rows.end(), followed, &Row::id);
    if (own != rows.end()) rows[rows_while_running - 1] = *own;
    rows.resize(rows_while_running);
  }
  constexpr float width = 240;
  Vec2 next{canvas.size().x - margin - width, margin};
  canvas.rectangle({next, next + Vec2{width, static_cast<float>(rows.size()) * row_height + 14}},
                   palette::panel, panel_radius);
  next.y += 18;
  for (const Row& row : rows) {
    paint_row(canvas, scene, row, next, width);
    next.y += row_height;
  }
}

void paint_standings(Canvas& canvas, const Scene& scene) {
  constexpr float column_width = 340;
  const sim::RaceState& race = scene.race;
  const std::vector<Row> rows = ranking(race);
  const std::size_t columns = rows.size() > rows_per_column ? 2 : 1;
  const std::size_t per_column = (rows.size() + columns - 1) / columns;
  const Box box = Box::around(canvas.size() * 0.5F - Vec2{0, 30},
                              {static_cast<float>(columns) * column_width + 40,
                               static_cast<float>(per_column) * row_height + 124});
  canvas.rectangle(box, {palette::panel.rgb, 0.92F}, 16);

  const bool over = race.phase == RacePhase::podium;
  std::string title = fmt::format("Round {} of {}", race.round, race.rounds);
  if (over && !rows.empty()) title = scene.name_of(rows.front().id) + " wins";
  canvas.text(fitted(canvas, title, 26, box.size().x - 40), {box.centre().x, box.min.y + 38},
              {26, palette::gold, Align::centre});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t column = i / per_column;
    const Vec2 offset{20 + static_cast<float>(column) * column_width,
                      82 + static_cast<float>(i % per_column) * row_height};
    paint_row(canvas, scene, rows[i], box.min + offset, column_width);
  }
  if (!race.end_tick) return;
  const double left_s = std::ceil(std::max(seconds_until(scene, *race.end_tick), 0.0));
  canvas.text(fmt::format("Next {} in {:.0f}", over ? "race" : "round", left_s),
              {box.centre().x, box.max.y - 26}, {14, palette::quiet_text, Align::centre});
}

void paint_shout(Canvas& canvas, const std::string& text, float strength) {
  const Vec2 centre{canvas.size().x / 2, 220};
  canvas.text(text, centre + Vec2{4, 4}, {110, palette::ink.faded(strength), Align::centre});
  canvas.text(text, centre, {110, palette::gold.faded(strength), Align::centre});
}

/// What the local player needs telling, if anything.
std::string own_state(const Scene& scene) {
  if (scene.player == sim::no_body) return {};
  const sim::Racer* racer = scene.find_racer(scene.player);
  if (racer == nullptr) return "You will join the next race";
  if (racer->knocked_out_in != 0) return "You are knocked out";
  if (racer->place == 0) return {};
  return fmt::format("You finished in place {}, in {}", racer->place, outcome(scene, *racer));
}

void paint_clock(Canvas& canvas, const Scene& scene) {
  const sim::RaceState& race = scene.race;
  const double elapsed_s = -seconds_until(scene, race.start_tick);
  const double left_s = race.end_tick ? seconds_until(scene, *race.end_tick) : 0;
  const bool hurry = race.phase == RacePhase::running && race.end_tick && left_s < warning_s;
  std::string detail = fmt::format("Round {} of {}", race.round, race.rounds);
  if (race.phase == RacePhase::running && race.end_tick) {
    detail += " · " + clock_text(std::ceil(left_s), 0) + " left";
  }

  const float x = canvas.size().x / 2;
  canvas.rectangle(Box::around({x, margin + 31}, {210, 62}), palette::panel, panel_radius);
  canvas.text(clock_text(elapsed_s, 1), {x, margin + 22}, {24, palette::text, Align::centre});
  canvas.text(detail, {x, margin + 47},
              {12, hurry ? palette::hazard : palette::quiet_text, Align::centre});
  if (const std::string state = own_state(scene); !state.empty()) {
    paint_label(canvas, state, {x, margin + 86}, 15, palette::gold);
  }
  if (elapsed_s < 0) {
    paint_shout(canvas, fmt::format("{:.0f}", std::ceil(-elapsed_s)), 1);
  } else if (elapsed_s < 1) {
    paint_shout(canvas, "Go!", static_cast<float>(2 - 2 * elapsed_s));
  }
}

/// An arrow beside the racer, towards a next checkpoint that is out of sight.
void paint_way(const Brush& brush, const Scene& scene, sim::PlayerId followed) {
  const sim::Racer* racer = scene.find_racer(followed);
  const sim::Body* body = scene.find_body(followed);
  if (racer == nullptr || body == nullptr) return;
  const auto target = sim::race_target(*scene.level, racer->checkpoints);
  if (!target) return;
  const Box box = sim::bounds(scene.level->zones[*target].shapes);
  if (box.overlaps(brush.view())) return;
  const Vec2 way = box.centre() - body->position;
  const Vec2 direction = way * (1 / std::max(length(way), 1.0F));
  brush.chevron(body->position + direction * 2.2F, direction * 0.25F, palette::white.faded(0.6F));
}

void paint_lobby(Canvas& canvas, const Scene& scene) {
  const sim::RaceState& race = scene.race;
  const std::string text =
      race.end_tick
          ? fmt::format("The race starts in {:.0f}",
                        std::ceil(std::max(seconds_until(scene, *race.end_tick), 0.0)))
          : fmt::format("Waiting for players: {} of {}", scene.names.size(), race.min_players);
  paint_label(canvas, text, {canvas.size().x / 2, margin + 20}, 20, palette::gold);
}

}  // namespace

void paint_race(const Brush& brush, const Scene& scene, sim::PlayerId followed) {
  switch (scene.race.phase) {
    case RacePhase::lobby:
      return paint_lobby(brush.canvas(), scene);
    case RacePhase::countdown:
    case RacePhase::running:
      paint_way(brush, scene, followed);
      paint_leaders(brush.canvas(), scene, followed);
      return paint_clock(brush.canvas(), scene);
    case RacePhase::standings:
    case RacePhase::podium:
      return paint_standings(brush.canvas(), scene);
  }
}

}  // namespace seamless::play
