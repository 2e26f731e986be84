// The way of a level: file, map, roles, shapes, spawns, compiled level.
#include "level_file.hpp"

#include <algorithm>

#include "analysis/bad_starts.hpp"
#include "analysis/download.hpp"
#include "analysis/overlaps.hpp"
#include "analysis/passages.hpp"
#include "analysis/spawns.hpp"
#include "assembly/assemble.hpp"
#include "formats/tiled.hpp"
#include "roles/report.hpp"
#include "sim/core/spelling.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr std::size_t most_warnings = 50;
/// Each search of the level gives up after a few tenths of a second.
constexpr std::int64_t search_steps = 4'000'000;

/// Like `within`, for the outermost place: a lack of memory is one level's failure too.
template <typename Action>
decltype(auto) within_file(std::string_view place, const Action& action) {
  try {
    return within(place, action);
  } catch (const std::bad_alloc&) {
    refuse("{}: there is not enough memory to load it", place);
  }
}

void analyse(Level& level, const Settings& settings, std::vector<std::string>& warnings) {
  Space space(level, {settings.player.width, settings.player.height});
  space.allow_work(search_steps);
  for (Zone& zone : level.zones) {
    if (zone.role == Role::checkpoint) zone.target = respawn_point(space, zone);
  }
  for (const auto warn : {warn_of_tight_passages, warn_of_bad_starts, warn_of_overlaps}) {
    space.allow_work(search_steps);
    warn(space, warnings);
  }
  space.allow_work(search_steps);
  level.spawns = complete_spawns(space, settings, warnings);
}

void shorten(std::vector<std::string>& warnings) {
  if (warnings.size() <= most_warnings) return;
  warnings[most_warnings - 1] =
      fmt::format("and {} more warnings", warnings.size() - most_warnings + 1);
  warnings.resize(most_warnings);
}

ImportedLevel import_map(Map map, const Overrides& overrides, const ImportOptions& options) {
  Settings settings;
  for (const SettingChanges* changes :
       {&options.defaults, &overrides.settings, &options.settings}) {
    settings = with_changes(settings, *changes);
  }
  const MapRoles roles = assign_roles(map, overrides);
  const Frame frame = frame_of(map, roles, overrides.pixels_per_metre);
  Level level = assemble_level(map, roles, frame, {settings.level.merge_tiles, overrides.tile_art});
  level.settings = overrides.settings;
  if (options.amend) options.amend(level);

  ImportedLevel imported{.warnings = std::move(map.warnings)};
  for (std::size_t layer = 0; layer < roles.size(); ++layer) {
    imported.layers.push_back(report_layer(map.layers[layer], roles[layer]));
  }
  map = {};
  shorten(imported.warnings);
  // These have a limit of their own, so that no flood of the others hides them.
  std::vector<std::string> findings;
  analyse(level, settings, findings);
  shorten(findings);
  imported.warnings.insert(imported.warnings.end(), findings.begin(), findings.end());
  imported.compiled = compile_level(std::move(level));
  warn_of_slow_download(*imported.compiled, settings, imported.warnings);
  return imported;
}

}  // namespace

bool has_level_extension(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

bool has_general_extension(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension == ".json" || extension == ".xml";
}

bool resembles_level(Files& files, const std::filesystem::path& file) {
  try {
    const std::string text = files.read_text(file);
    const auto has = [&text](std::string_view mark) {
      return text.find(mark) != std::string::npos;
    };
    return has("<map") || has("\"layers\"") || has("\"renderorder\"") || has("LDtk");
  } catch (const LevelError&) {
    return true;
  }
}

bool is_backup_folder(const std::filesystem::path& name) {
  return same_letters(name.native(), "backups") || name == "__MACOSX";
}

LevelFile::LevelFile(Files& files, const std::filesystem::path& file)
    : files_(files),
      file_(file),
      document_(within_file(file.native(), [&] { return Document(files.read_text(file)); })) {
  if (is_tiled_map(document_.root())) {
    names_.push_back(printable_name(file.stem().native()));
  } else if (is_ldtk_project(document_.root())) {
    ldtk_levels_ = list_ldtk_levels(document_.root());
    for (const LdtkLevel& level : ldtk_levels_) names_.push_back(level.name);
  }
}

std::string LevelFile::why_no_level() const {
  const Node& root = document_.root();
  const std::string kind = lower_case(root.key().empty() ? root["type"].text() : root.key());
  if (kind == "tileset" || kind == "template") {
    return fmt::format("{}: this is a Tiled {}; name a map that uses it", file_.native(), kind);
  }
  return fmt::format("{}: {}", file_.native(),
                     root["layerInstances"].exists()
                         ? "this is one part of an LDtk project; name the .ldtk file"
                     : is_ldtk_project(root) ? "this LDtk project has no levels"
                                             : "this is neither a Tiled map nor an LDtk project");
}

ImportedLevel LevelFile::import(std::size_t index, const ImportOptions& options) const {
  const bool is_ldtk = !ldtk_levels_.empty();
  const std::string place =
      is_ldtk ? fmt::format("{}: level \"{}\"", file_.native(), names_[index]) : file_.native();
  return within_file(place, [&] {
    const Overrides overrides = read_overrides(files_, file_);
    Map map = is_ldtk ? read_ldtk_level(document_.root(), ldtk_levels_[index], files_, file_)
                      : read_tiled_map(document_.root(), files_, file_, overrides.pixels_per_metre);
    map.name = names_[index];
    map.has_siblings = names_.size() > 1;
    return import_map(std::move(map), overrides, options);
  });
}

ImportedLevel LevelFile::import_chosen(const ImportOptions& options) const {
  if (names_.empty()) refuse("{}", why_no_level());
  auto chosen =
      options.level_name.empty() ? names_.begin() : std::ranges::find(names_, options.level_name);
  if (chosen == names_.end()) {
    chosen = std::ranges::find_if(
        names_, [&](const std::string& name) { return same_letters(name, options.level_name); });
  }
  if (chosen == names_.end()) {
    refuse(R"({}: it has no level "{}"; did you mean "{}"?)", file_.native(), options.level_name,
           nearest_word(options.level_name, names_));
  }
  ImportedLevel imported = import(chosen - names_.begin(), options);
  imported.level_names = names_;
  return imported;
}

ImportedLevel import_level(const std::filesystem::path& file, const ImportOptions& options) {
  const DiskTree disk;
  Files files(disk);
  return LevelFile(files, file).import_chosen(options);
}

}  // namespace seamless::importer
