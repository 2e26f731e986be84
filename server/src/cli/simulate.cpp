#include <iostream>
#include <optional>

#include <fmt/format.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/importer/import.hpp>
#include <seamless/importer/svg.hpp>

#include "cli/commands.hpp"
#include "cli/input_script.hpp"
#include "cli/thing_report.hpp"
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

std::string json_line(const sim::World& world, const sim::Body& player, bool with_things) {
  std::string events;
  for (const sim::Event& event : world.events()) {
    // A switch that a crate presses changes the player's way as much as one that it presses itself.
    if (event.body != player.id && event.type != sim::EventType::switched) continue;
    events += fmt::format("{}\"{}\"", events.empty() ? "" : ",", name(event.type));
  }
  return fmt::format(
      R"({{"tick":{},"x":{:.5f},"y":{:.5f},"vx":{:.4f},"vy":{:.4f},"grounded":{},"events":[{}]{}}})",
      world.tick(), player.position.x, player.position.y, player.velocity.x, player.velocity.y,
      player.has(sim::body_flag::grounded), events,
      with_things ? R"(,"things":)" + things_json(world, player.id) : "");
}

class Simulate : public cli::Command {
 public:
  cli::Usage usage() override {
    const auto set_start = [this](const std::string& text) { start_ = parse_point(text); };
    return {
        "simulate",
        "Run one player with no network, and print a JSON line after each tick",
        {cli::path("FILE", file_, "A Tiled or LDtk level").required(),
         cli::number("--ticks N", ticks_, 1, 10'000'000, "How many ticks to run").required(),
         cli::text("--level NAME", import_.level_name, "Which level of an LDtk project"),
         {"--at X,Y", "Where its centre starts, in metres; else on the first spawn", set_start},
         cli::path("--inputs FILE", inputs_,
                   "Lines of a tick and the buttons held from then on, such as '30 right jump'"),
         cli::flag("--things", things_, "Add the level's things and devices to each line"),
         cli::path("--svg FILE", svg_,
                   "Draw the path over the level; with --things, over the level as it ends"),
         cli::settings(import_.settings)},
        {"levels/reference.tmj --ticks 120 --at 6,2.7 --inputs run.txt --svg run.svg",
         "map.tmx --ticks 600 --inputs run.txt --set level.merge_tiles=false",
         "map.tmx --ticks 300 --inputs run.txt --things"}};
  }

  int run() override {
    sim::with_changes({}, import_.settings);
    const InputScript script =
        inputs_.empty() ? InputScript{} : InputScript(cli::read_file(inputs_), inputs_.string());
    sim::World world = open_world();
    const sim::Body& player = *world.find(0);
    std::vector<sim::Vec2> path{player.position};
    while (world.tick() < ticks_ && std::cout) {
      const std::uint8_t warps = player.warps;
      world.set_buttons(0, script.held_at(world.tick()));
      world.step();
      std::cout << json_line(world, player, things_) << '\n';
      if (svg_.empty()) continue;
      if (player.warps != warps) path.push_back({NAN, NAN});
      path.push_back(player.position);
    }
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    if (!svg_.empty()) {
      const sim::Level level = things_ ? level_as_it_stands(world, player.id) : world.level().level;
      cli::write_file(svg_, importer::level_svg(level, path));
    }
    return 0;
  }

 private:
  sim::World open_world() const {
    const importer::ImportedLevel imported = importer::import_level(file_, import_);
    for (const std::string& warning : imported.warnings)
      std::cerr << "warning: " << warning << '\n';
    sim::World world(imported.compiled, sim::resolve_settings({}, import_.settings,
                                                              imported.compiled->level.settings));
    world.add_player(0, start_);
    return world;
  }

  std::filesystem::path file_;
  std::filesystem::path inputs_;
  std::filesystem::path svg_;
  importer::ImportOptions import_;
  sim::Tick ticks_ = 0;
  bool things_ = false;
  std::optional<sim::Vec2> start_;
};

}  // namespace

std::unique_ptr<cli::Command> simulate_command() { return std::make_unique<Simulate>(); }

}  // namespace seamless::server
