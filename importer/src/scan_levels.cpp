#include <algorithm>
#include <optional>

#include "files/source_file.hpp"
#include "level_file.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

namespace fs = std::filesystem;

bool has_level_extension(const fs::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

bool has_general_extension(const fs::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension == ".json" || extension == ".xml";
}

/// The editors' own files come first, so that they win over what was exported from them.
std::vector<fs::path> list_candidates(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& file = entry->path();
    std::error_code ignored;
    if (file.filename().native().starts_with('.') || entry->is_directory(ignored)) continue;
    if (has_level_extension(file) || has_general_extension(file)) files.push_back(file);
  }
  if (error) refuse("{}: cannot be read: {}", folder.native(), error.message());
  std::sort(files.begin(), files.end(), [](const fs::path& a, const fs::path& b) {
    return std::pair(has_general_extension(a), a) < std::pair(has_general_extension(b), b);
  });
  return files;
}

/// Whether a file that cannot be parsed was meant as a level.
bool resembles_level(const fs::path& file) {
  if (has_level_extension(file)) return true;
  try {
    const std::string text = read_text(file);
    const auto has = [&text](std::string_view mark) {
      return text.find(mark) != std::string::npos;
    };
    return has("<map") || has("\"layers\"") || has("\"renderorder\"") || has("LDtk");
  } catch (const LevelError&) {
    return true;
  }
}

class Scanner {
 public:
  Scanner(const ImportOptions& options, const LevelScan& previous)
      : options_(options), previous_(previous) {}

  /// `is_named` says that the user asked for this very file.
  void add(const fs::path& file, bool is_named) {
    const bool was_level = std::any_of(previous_.files.begin(), previous_.files.end(),
                                       [&](const auto& entry) { return entry.second == file; });
    try {
      const LevelFile source(file);
      if (source.level_names().empty() && (is_named || was_level || has_level_extension(file))) {
        source.refuse_as_no_level();
      }
      for (std::size_t index = 0; index < source.level_names().size(); ++index) {
        add_level(source, index, file);
      }
    } catch (const LevelError& error) {
      if (is_named || was_level || resembles_level(file)) scan_.errors.emplace_back(error.what());
      keep_previous(file, std::nullopt);
    }
  }

  LevelScan finish(const fs::path& place, bool is_folder) {
    if (scan_.levels.empty() && scan_.errors.empty()) {
      refuse("{}: this folder holds no Tiled map and no LDtk project", place.native());
    }
    if (scan_.levels.empty()) {
      std::string message = is_folder ? place.native() + ": no level could be loaded" : "";
      for (const std::string& error : scan_.errors)
        message += (message.empty() ? "" : "\n") + error;
      throw LevelError(message);
    }
    std::sort(
        scan_.levels.begin(), scan_.levels.end(),
        [](const SharedLevel& a, const SharedLevel& b) { return a->level.name < b->level.name; });
    return std::move(scan_);
  }

 private:
  void add_level(const LevelFile& source, std::size_t index, const fs::path& file) {
    const std::string& name = source.level_names()[index];
    if (const auto taken = scan_.files.find(name); taken != scan_.files.end()) {
      scan_.errors.push_back(fmt::format(
          "{}: the level \"{}\" is left out, as {} has one of that name; rename one of them",
          file.native(), name, taken->second.filename().native()));
      return;
    }
    try {
      ImportedLevel imported = source.import(index, options_);
      for (const std::string& warning : imported.warnings) {
        scan_.warnings.push_back(fmt::format("{}: {}", name, warning));
      }
      scan_.files.emplace(name, file);
      scan_.levels.push_back(std::move(imported.compiled));
    } catch (const LevelError& error) {
      scan_.errors.emplace_back(error.what());
      keep_previous(file, name);
    }
  }

  /// Keeps what the file gave last time: one level, or all of them.
  void keep_previous(const fs::path& file, const std::optional<std::string>& only) {
    for (const SharedLevel& level : previous_.levels) {
      const std::string& name = level->level.name;
      const auto source = previous_.files.find(name);
      const bool is_wanted =
          only ? name == *only : source != previous_.files.end() && source->second == file;
      if (!is_wanted || !scan_.files.emplace(name, file).second) continue;
      scan_.levels.push_back(level);
      scan_.warnings.push_back(name + ": the version that was loaded before stays in use");
    }
  }

  const ImportOptions& options_;
  const LevelScan& previous_;
  LevelScan scan_;
};

}  // namespace

LevelScan scan_levels(const fs::path& file_or_folder, const SettingChanges& settings,
                      const LevelScan& previous, const SettingChanges& defaults) {
  const ImportOptions options{.settings = settings, .defaults = defaults};
  Scanner scanner(options, previous);
  std::error_code error;
  const bool is_folder = fs::is_directory(file_or_folder, error);
  if (is_folder) {
    for (const fs::path& file : list_candidates(file_or_folder)) scanner.add(file, false);
  } else {
    scanner.add(file_or_folder, true);
  }
  return scanner.finish(file_or_folder, is_folder);
}

}  // namespace seamless::importer
