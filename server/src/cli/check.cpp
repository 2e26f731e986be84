#include <algorithm>
#include <iostream>

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/importer/import.hpp>
#include <seamless/importer/svg.hpp>
#include <seamless/navigation/route.hpp>

#include "cli/commands.hpp"
#include "games/level_report.hpp"
#include "sim/level/validate.hpp"
#include "uploads/import.hpp"

namespace seamless::server {
namespace {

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
             cli::flag("--upload", as_upload_, "Judge a map or a zip as a player's upload"),
             cli::settings(options_.settings)},
            {"cave.tmx --svg cave.svg", "world.ldtk --level Rooftops --json",
             "cave.tmx --set player.height=0.9", "cave.zip --upload"}};
  }

  int run() override {
    const importer::ImportedLevel imported = as_upload_ ? import_as_upload() : import();
    if (!svg_file_.empty()) {
      std::error_code error;
      if (std::filesystem::equivalent(svg_file_, file_, error)) {
        throw cli::UsageError("--svg names the level itself, which it would overwrite");
      }
      cli::write_file(svg_file_, importer::level_svg(imported.compiled->level));
    }
    if (as_json_) {
      std::cout << to_text(level_report(imported)) << '\n';
    } else {
      print_table(imported);
    }
    return 0;
  }

 private:
  importer::ImportedLevel import() const {
    importer::ImportedLevel imported = importer::import_level(file_, options_);
    const sim::Settings settings = settings_on(imported.compiled->level, options_);
    if (auto warning = navigation::route_warning(imported.compiled, settings)) {
      imported.warnings.push_back(std::move(*warning));
    }
    return imported;
  }

  importer::ImportedLevel import_as_upload() const {
    // A wrong setting is wrong usage, and no fault of the level.
    sim::with_changes({}, options_.settings);
    return uploads::import_apart({.id = sim::printable_name(file_.stem().native()),
                                  .upload = {cli::read_file(file_), options_.level_name},
                                  .settings = options_.settings,
                                  .scrutiny = uploads::Scrutiny::route});
  }

  std::filesystem::path file_;
  std::filesystem::path svg_file_;
  importer::ImportOptions options_;
  bool as_json_ = false;
  bool as_upload_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> check_command() { return std::make_unique<Check>(); }

}  // namespace seamless::server
