#include <iostream>
#include <optional>

#include <fmt/format.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/importer/import.hpp>
#include <seamless/importer/svg.hpp>

#include "cli/commands.hpp"
#include "cli/input_script.hpp"
#include "cli/offline_game.hpp"
#include "cli/thing_report.hpp"
#include "cli/tick_report.hpp"
#include "sim/rules/mode_setup.hpp"
#include "sim/world/world.hpp"

namespace seamless::server {
namespace {

sim::Vec2 parse_point(std::string_view text) {
  constexpr double limit_m = 16'000;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    throw std::invalid_argument("expected X,Y in metres, such as 4.5,2.7");
  }
  return {static_cast<float>(cli::parse_real(text.substr(0, comma), -limit_m, limit_m)),
          static_cast<float>(cli::parse_real(text.substr(comma + 1), -limit_m, limit_m))};
}

constexpr sim::PlayerId lone_player = 0;

class Simulate : public cli::Command {
 public:
  cli::Usage usage() override {
    const auto set_start = [this](const std::string& text) { start_ = parse_point(text); };
    return {
        "simulate",
        "Run one player with no network, and print a JSON line after each tick",
        {cli::path("FILE", file_, "A Tiled or LDtk level; with --game, its first by default"),
         cli::number("--ticks N", ticks_, 1, 10'000'000, "How many ticks to run").required(),
         cli::path("--game DIR", game_, "Run this game's rules and abilities too"),
         cli::text("--level NAME", import_.level_name,
                   "Which level of an LDtk project, or of the game"),
         {"--at X,Y", "Where its centre starts, in metres; else on the first spawn", set_start},
         cli::path("--inputs FILE", inputs_,
                   "Lines of a tick and the buttons held from then on, such as '30 right jump'"),
         cli::flag("--things", things_, "Add the level's things and devices to each line"),
         cli::path("--svg FILE", svg_,
                   "Draw the path over the level; with --things, over the level as it ends"),
         cli::settings(import_.settings)},
        {"levels/reference.tmj --ticks 120 --at 6,2.7 --inputs run.txt --svg run.svg",
         "map.tmx --ticks 600 --inputs run.txt --set level.merge_tiles=false",
         "map.tmx --ticks 300 --inputs run.txt --things",
         "--game my-game --ticks 300 --inputs run.txt"}};
  }

  int run() override {
    if (file_.empty() && game_.empty())
      throw cli::UsageError("FILE is required, unless there is a --game");
    if (game_.empty()) sim::with_changes({}, import_.settings);
    if (!inputs_.empty()) script_ = InputScript(cli::read_file(inputs_), inputs_.string());
    game_.empty() ? run_world() : run_match();
    return 0;
  }

 private:
  sim::SharedLevel read_level(const importer::ImportOptions& options) const {
    const importer::ImportedLevel imported = importer::import_level(file_, options);
    for (const std::string& warning : imported.warnings)
      std::cerr << "warning: " << warning << '\n';
    return imported.compiled;
  }

  void run_world() {
    const sim::SharedLevel level = read_level(import_);
    sim::World world(level, sim::resolve_settings({}, import_.settings, level->level.settings));
    world.add_player(lone_player, start_);
    trace(world);
    while (world.tick() < ticks_ && std::cout) {
      world.set_buttons(lone_player, script_.held_at(world.tick()));
      world.step();
      report(world, {});
    }
    finish(world);
  }

  sim::MatchDefinition define_match() const {
    sim::MatchDefinition match = offline_match(read_game_folder(game_), import_.settings, file_);
    if (!file_.empty()) {
      match.level =
          read_level({import_.level_name, sim::without_options(match.mode, import_.settings),
                      match.mode.settings});
    } else if (!import_.level_name.empty()) {
      match.level = sim::level_named(*match.playlist, import_.level_name);
      if (!match.level)
        throw cli::UsageError(sim::no_such_level(*match.playlist, import_.level_name));
    }
    return match;
  }

  void run_match() {
    sim::Match match(about_game(name_of_game(game_), [this] { return define_match(); }));
    match.join({lone_player, "Player 1"});
    while (match.world().tick() < ticks_ && !match.result() && std::cout) {
      match.set_buttons(lone_player, script_.held_at(match.world().tick()));
      match.step([this](sim::World& world) {
        if (start_ && world.find(lone_player) != nullptr)
          world.warp(lone_player, *std::exchange(start_, {}));
      });
      for (const std::string& line : match.log()) std::cerr << line << '\n';
      if (match.failure()) throw std::runtime_error(*match.failure());
      report(match.world(), match.news());
    }
    finish(match.world());
  }

  void report(const sim::World& world, std::span<const sim::News> news) {
    std::cout << tick_json(world, lone_player, news, things_) << '\n';
    trace(world);
  }

  void trace(const sim::World& world) {
    const sim::Body* player = world.find(lone_player);
    if (svg_.empty() || player == nullptr) return;
    if (std::exchange(warps_, player->warps) != player->warps && !path_.empty())
      path_.push_back({NAN, NAN});
    path_.push_back(player->position);
  }

  void finish(const sim::World& world) const {
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    if (svg_.empty()) return;
    const sim::Level level = things_ ? level_as_it_stands(world, lone_player) : world.level().level;
    cli::write_file(svg_, importer::level_svg(level, path_));
  }

  std::filesystem::path file_;
  std::filesystem::path game_;
  std::filesystem::path inputs_;
  std::filesystem::path svg_;
  importer::ImportOptions import_;
  sim::Tick ticks_ = 0;
  bool things_ = false;
  std::optional<sim::Vec2> start_;
  InputScript script_;
  std::vector<sim::Vec2> path_;
  std::uint8_t warps_ = 0;
};

}  // namespace

std::unique_ptr<cli::Command> simulate_command() { return std::make_unique<Simulate>(); }

}  // namespace seamless::server
