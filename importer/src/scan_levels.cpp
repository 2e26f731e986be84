#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "level_file.hpp"

namespace seamless::importer {

/// What came of one file, and what that depended on.
struct ScannedFile {
  struct Part {
    std::string name;
    /// Null if it could not be loaded, and then `error` says why.
    SharedLevel level;
    std::string error;
    std::vector<std::string> warnings;
    Dependencies dependencies;
  };

  SettingChanges settings;
  SettingChanges defaults;
  /// Of parsing the file itself.
  Dependencies dependencies;
  /// One for each of its levels.
  std::vector<Part> parts;
  /// The error for a file with no level, if it should have had one.
  std::string why_no_level;
};

namespace {

namespace fs = std::filesystem;

/// `visited` keeps a link to a folder above from leading round for ever.
void list_folder(const fs::path& folder, bool is_recursive, std::set<fs::path>& visited,
                 std::vector<fs::path>& files) {
  std::error_code error;
  if (!visited.insert(fs::canonical(folder, error)).second) return;
  // The top of a volume has a lost+found that only root may read.
  const auto leniency = visited.size() > 1 ? fs::directory_options::skip_permission_denied
                                           : fs::directory_options::none;
  for (fs::directory_iterator entry(folder, leniency, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.filename().native().starts_with('.')) continue;
    std::error_code ignored;
    if (!entry->is_directory(ignored)) {
      if (has_level_extension(path) || has_general_extension(path)) files.push_back(path);
    } else if (is_recursive && !is_backup_folder(path.filename())) {
      list_folder(path, true, visited, files);
    }
  }
  if (error) refuse("{}: cannot be read: {}", folder.native(), error.message());
}

/// The editors' own files come first, so that they win over what was exported from them. Then
/// those nearer the top do.
std::vector<fs::path> list_candidates(const fs::path& folder, bool is_recursive) {
  std::set<fs::path> visited;
  std::vector<fs::path> files;
  list_folder(folder, is_recursive, visited, files);
  std::set<std::tuple<bool, std::ptrdiff_t, fs::path>> ranked;
  for (const fs::path& file : files) {
    ranked.emplace(has_general_extension(file), std::ranges::distance(file), file);
  }
  std::ranges::transform(ranked, files.begin(), [](const auto& rank) { return get<2>(rank); });
  return files;
}

class Scanner {
 public:
  Scanner(const ImportOptions& options, const LevelScan& previous)
      : options_(options), previous_(previous) {
    for (const auto& [name, file] : previous.files) previous_names_[file].push_back(name);
  }

  /// `is_named` says that the user asked for this very file.
  void add(const fs::path& file, bool is_named) {
    const bool must_be_level =
        is_named || previous_names_.contains(file) || has_level_extension(file);
    try {
      const ScannedFile& scanned = *scan_.scanned.emplace(file, scan_file(file)).first->second;
      if (scanned.parts.empty() && must_be_level) refuse("{}", scanned.why_no_level);
      for (const ScannedFile::Part& part : scanned.parts) add_level(part, file);
    } catch (const LevelError& error) {
      if (must_be_level || resembles_level(files_, file)) scan_.errors.emplace_back(error.what());
      for (const std::string& name : previous_names_[file]) keep_previous(name, file);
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
    std::ranges::sort(scan_.levels, {}, name_of);
    return std::move(scan_);
  }

 private:
  static const std::string& name_of(const SharedLevel& level) { return level->level.name; }

  /// Null unless the last scan parsed the same bytes, with the same settings.
  std::shared_ptr<const ScannedFile> find_unchanged(const fs::path& file) {
    const auto found = previous_.scanned.find(file);
    if (found == previous_.scanned.end()) return nullptr;
    const ScannedFile& before = *found->second;
    const bool is_same = before.settings == options_.settings &&
                         before.defaults == options_.defaults &&
                         files_.still_hold(before.dependencies);
    return is_same ? found->second : nullptr;
  }

  std::shared_ptr<const ScannedFile> scan_file(const fs::path& file) {
    const auto is_current = [this](const ScannedFile::Part& part) {
      return part.level && files_.still_hold(part.dependencies);
    };
    std::shared_ptr<const ScannedFile> before = find_unchanged(file);
    if (before && std::ranges::all_of(before->parts, is_current)) return before;

    files_.take_dependencies();
    const LevelFile source(files_, file);
    ScannedFile scanned{options_.settings, options_.defaults, files_.take_dependencies()};
    if (source.level_names().empty()) scanned.why_no_level = source.why_no_level();
    for (std::size_t index = 0; index < source.level_names().size(); ++index) {
      // An LDtk project may keep each level in a file of its own.
      const bool is_kept =
          before && index < before->parts.size() && is_current(before->parts[index]);
      scanned.parts.push_back(is_kept ? before->parts[index] : import_part(source, index));
    }
    return std::make_shared<ScannedFile>(std::move(scanned));
  }

  ScannedFile::Part import_part(const LevelFile& source, std::size_t index) {
    ScannedFile::Part part{source.level_names()[index]};
    try {
      ImportedLevel imported = source.import(index, options_);
      part.level = std::move(imported.compiled);
      part.warnings = std::move(imported.warnings);
    } catch (const LevelError& error) {
      part.error = error.what();
    }
    part.dependencies = files_.take_dependencies();
    return part;
  }

  void add_level(const ScannedFile::Part& part, const fs::path& file) {
    if (const auto taken = scan_.files.find(part.name); taken != scan_.files.end()) {
      scan_.errors.push_back(fmt::format(
          "{}: the level \"{}\" is left out, as {} has one of that name; rename one of them",
          file.native(), part.name, taken->second.lexically_relative(file.parent_path()).native()));
    } else if (!part.level) {
      scan_.errors.push_back(part.error);
      keep_previous(part.name, file);
    } else {
      for (const std::string& warning : part.warnings) {
        scan_.warnings.push_back(fmt::format("{}: {}", part.name, warning));
      }
      scan_.files.emplace(part.name, file);
      scan_.levels.push_back(part.level);
    }
  }

  void keep_previous(const std::string& name, const fs::path& file) {
    const auto old = std::ranges::lower_bound(previous_.levels, name, {}, name_of);
    if (old == previous_.levels.end() || name_of(*old) != name) return;
    if (!scan_.files.emplace(name, file).second) return;
    scan_.levels.push_back(*old);
    scan_.warnings.push_back(name + ": the version that was loaded before stays in use");
  }

  const ImportOptions& options_;
  const LevelScan& previous_;
  std::map<fs::path, std::vector<std::string>> previous_names_;
  DiskTree disk_;
  Files files_{disk_};
  LevelScan scan_;
};

}  // namespace

LevelScan scan_levels(const fs::path& file_or_folder, const SettingChanges& settings,
                      const LevelScan& previous, const SettingChanges& defaults,
                      Subfolders subfolders) {
  const ImportOptions options{.settings = settings, .defaults = defaults};
  Scanner scanner(options, previous);
  std::error_code error;
  const bool is_folder = fs::is_directory(file_or_folder, error);
  if (is_folder) {
    const bool is_recursive = subfolders == Subfolders::included;
    for (const fs::path& file : list_candidates(file_or_folder, is_recursive)) {
      scanner.add(file, false);
    }
  } else {
    scanner.add(file_or_folder, true);
  }
  return scanner.finish(file_or_folder, is_folder);
}

}  // namespace seamless::importer
