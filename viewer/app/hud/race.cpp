#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

using sim::RacePhase;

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

std::vector<BoardRow> race_board(const Scene& scene) {
  std::vector<BoardRow> board;
  for (const Row& row : ranking(scene.race)) {
    board.push_back({row.id, row.rank, outcome(scene, row.racer), row.racer.knocked_out_in != 0});
  }
  return board;
}

void paint_race_standings(Canvas& canvas, const Scene& scene) {
  const sim::RaceState& race = scene.race;
  const std::vector<BoardRow> rows = race_board(scene);
  const bool over = race.phase == RacePhase::podium;
  std::string title = fmt::format("Round {} of {}", race.round, race.rounds);
  if (over && !rows.empty()) title = scene.name_of(rows.front().id) + " wins";
  const double left_s = std::ceil(std::max(seconds_until(scene, race.end_tick.value_or(0)), 0.0));
  paint_standings(
      canvas, scene, rows, title,
      race.end_tick ? fmt::format("Next {} in {:.0f}", over ? "race" : "round", left_s) : "");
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
      paint_leaders(brush.canvas(), scene, race_board(scene), followed);
      return paint_clock(brush.canvas(), scene);
    case RacePhase::standings:
    case RacePhase::podium:
      return paint_race_standings(brush.canvas(), scene);
  }
}

}  // namespace seamless::play
