#include <algorithm>
#include <iostream>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <seamless/cli/internal/files.hpp>
#include <seamless/importer/import.hpp>
#include <seamless/importer/svg.hpp>
#include <seamless/navigation/route.hpp>

#include "cli/commands.hpp"
#include "sim/level/validate.hpp"

namespace seamless::server {
namespace {

using sim::Role;

/// Terrain and decoration count in convex pieces.
std::map<Role, std::size_t> count_roles(const sim::Level& level) {
  std::map<Role, std::size_t> counts;
  for (int role = 0; role <= static_cast<int>(Role::tether); ++role) {
    counts[static_cast<Role>(role)] = 0;
  }
  for (const sim::Piece& piece : level.terrain) ++counts[piece.role];
  for (const sim::Zone& zone : level.zones) ++counts[zone.role];
  counts[Role::moving_platform] = level.platforms.size();
  counts[Role::hazard] += level.moving_hazards.size();
  for (const sim::LevelDevice& device : level.devices) ++counts[device.role];
  for (const sim::LevelJoint& joint : level.joints) ++counts[joint.role];
  for (const sim::Crate& crate : level.crates) ++counts[role_of(crate)];
  counts[Role::spawn] = level.spawns.size();
  counts[Role::decoration] = level.decorations.size();
  return counts;
}

/// Without the digits that a float gains on becoming a double.
double shortest(float value) { return std::stod(fmt::format("{}", value)); }

void print_json(const importer::ImportedLevel& imported) {
  using Json = nlohmann::ordered_json;
  const sim::Level& level = imported.compiled->level;
  Json report{{"name", level.name},
              {"width_m", shortest(level.size.x)},
              {"height_m", shortest(level.size.y)},
              {"layers", Json::array()}};
  for (const importer::LayerReport& layer : imported.layers) {
    report["layers"].push_back({{"name", layer.name},
                                {"cells", layer.cells},
                                {"role", name(layer.role)},
                                {"why", layer.why}});
  }
  for (const auto& [role, count] : count_roles(level)) report["counts"][name(role)] = count;
  report["objects"] = level.objects.size();
  report["format_version"] = imported.compiled->format_version;
  report["download_bytes"] = importer::download_size(*imported.compiled);
  report["warnings"] = imported.warnings;
  report["levels"] = imported.level_names;
  std::cout << report.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

void print_table(const importer::ImportedLevel& imported) {
  const sim::Level& level = imported.compiled->level;
  std::cout << fmt::format("{}: {:g} x {:g} m, {:.1f} KiB to download\n\n", level.name,
                           level.size.x, level.size.y,
                           importer::download_size(*imported.compiled) / 1024.0);
  std::size_t width = 5;
  for (const importer::LayerReport& layer : imported.layers)
    width = std::max(width, layer.name.size());
  const auto print_row = [width](std::string_view layer, std::string_view cells,
                                 std::string_view role, std::string_view why) {
    std::cout << fmt::format("{:{}}  {:>7}  {:15}  {}\n", layer, width, cells, role, why);
  };
  print_row("Layer", "Cells", "Role", "From");
  for (const importer::LayerReport& layer : imported.layers) {
    std::string_view why = layer.why;
    const auto next_reason = [&why] {
      const std::string_view reason = why.substr(0, why.find("; "));
      why.remove_prefix(std::min(reason.size() + 2, why.size()));
      return reason;
    };
    print_row(layer.name, layer.cells > 0 ? std::to_string(layer.cells) : "-", name(layer.role),
              next_reason());
    while (!why.empty()) print_row("", "", "", next_reason());
  }
  std::string_view separator = "\nIn the level: ";
  for (const auto& [role, count] : count_roles(level)) {
    if (count > 0) std::cout << std::exchange(separator, ", ") << count << ' ' << name(role);
  }
  if (imported.compiled->format_version > 1) {
    std::cout << "\nIts devices need clients of wire version 2.";
  }
  separator = "\nOther levels in the file, for --level: ";
  for (const std::string& other : imported.level_names) {
    if (other != level.name) std::cout << std::exchange(separator, ", ") << other;
  }
  std::cout << '\n' << std::flush;
  for (const std::string& warning : imported.warnings) std::cerr << "warning: " << warning << '\n';
}

class Check : public cli::Command {
 public:
  cli::Usage usage() override {
    return {"check",
            "Load a level, and say which role each layer got and why",
            {cli::path("FILE", file_, "A Tiled map or an LDtk project").required(),
             cli::text("--level NAME", options_.level_name,
                       "Which level of an LDtk project, if not the first"),
             cli::flag("--json", as_json_, "Print one JSON object"),
             cli::path("--svg FILE", svg_file_, "Draw the colliders, in colours by role"),
             cli::settings(options_.settings)},
            {"cave.tmx --svg cave.svg", "world.ldtk --level Rooftops --json",
             "cave.tmx --set player.height=0.9"}};
  }

  int run() override {
    importer::ImportedLevel imported = importer::import_level(file_, options_);
    const sim::Settings settings = sim::with_changes(
        sim::with_changes({}, imported.compiled->level.settings), options_.settings);
    if (auto warning = navigation::route_warning(imported.compiled, settings)) {
      imported.warnings.push_back(std::move(*warning));
    }
    if (!svg_file_.empty()) {
      std::error_code error;
      if (std::filesystem::equivalent(svg_file_, file_, error)) {
        throw cli::UsageError("--svg names the level itself, which it would overwrite");
      }
      cli::write_file(svg_file_, importer::level_svg(imported.compiled->level));
    }
    if (as_json_) {
      print_json(imported);
    } else {
      print_table(imported);
    }
    return 0;
  }

 private:
  std::filesystem::path file_;
  std::filesystem::path svg_file_;
  importer::ImportOptions options_;
  bool as_json_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> check_command() { return std::make_unique<Check>(); }

}  // namespace seamless::server
