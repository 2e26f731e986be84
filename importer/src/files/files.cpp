#include "files/files.hpp"

#include <algorithm>

#include <iconv.h>

#include "limits.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

std::string from_utf16(std::string text) {
  std::string converted(text.size() / 2 * 3, '\0');
  char* input = text.data();
  char* output = converted.data();
  std::size_t input_left = text.size();
  std::size_t output_left = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
  }
  if (input_left != 0) refuse("its UTF-16 text cannot be read; save it as UTF-8");
  converted.resize(converted.size() - output_left);
  return converted;
}

LevelHash hash_content(std::string_view bytes) {
  return hash_level({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

}  // namespace

std::string Files::read_text(const Path& file) {
  std::optional<LevelHash>& hash = dependencies_.contents[file];
  std::string text = tree_.read(file);
  hash = hash_content(text);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return from_utf16(std::move(text));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::optional<Files::Path> Files::find(const Path& folder, const Path& path) {
  std::optional<Path> found = folder;
  for (const Path& part : path) {
    const Path parent = *found;
    found = dependencies_.entries[{parent, part}] = entry_of(parent, part);
    if (!found) break;
  }
  return found;
}

Files::Path Files::resolve_reference(const Path& from, std::string_view reference) {
  constexpr std::size_t longest_path = 4096;
  std::string text(reference.substr(0, longest_path));
  std::replace(text.begin(), text.end(), '\\', '/');
  const Path path = Path(text).lexically_normal();
  if (auto found = find(from.parent_path(), path)) return *found;
  // Maps are often copied into one folder with their tilesets, away from where they were drawn.
  if (auto found = find(from.parent_path(), path.filename())) return *found;
  refuse("{}", tree_.explain_missing(from));
}

std::vector<Files::Path> Files::projects_in(const Path& folder) {
  return dependencies_.projects[folder] = listing_of(folder).projects;
}

/// It compares contents rather than times, which a deployment changes and a quick save may not.
bool Files::still_hold(const Dependencies& dependencies) {
  const auto has_content = [this](const auto& read) { return hash_of(read.first) == read.second; };
  const auto has_entry = [this](const auto& sought) {
    return entry_of(sought.first.first, sought.first.second) == sought.second;
  };
  const auto has_projects = [this](const auto& listed) {
    return listing_of(listed.first).projects == listed.second;
  };
  return std::ranges::all_of(dependencies.contents, has_content) &&
         std::ranges::all_of(dependencies.entries, has_entry) &&
         std::ranges::all_of(dependencies.projects, has_projects);
}

const Files::Listing& Files::listing_of(const Path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder.native());
  Listing& listing = known->second;
  if (!is_new) return listing;
  std::vector<std::string> names = tree_.names_in(folder);
  std::ranges::sort(names);
  for (const std::string& name : names) {
    const std::string lower = lower_case(name);
    listing.names.try_emplace(lower, name);
    // macOS leaves a "._NAME" beside each file that it copies.
    if (lower.ends_with(".tiled-project") && !lower.starts_with('.')) {
      listing.projects.push_back(folder / name);
    }
  }
  return listing;
}

std::optional<Files::Path> Files::entry_of(const Path& folder, const Path& name) {
  if (tree_.exists(folder / name)) return folder / name;
  const Listing& listing = listing_of(folder);
  const auto found = listing.names.find(lower_case(name.native()));
  if (found == listing.names.end()) return std::nullopt;
  return folder / found->second;
}

const std::optional<LevelHash>& Files::hash_of(const Path& file) {
  const auto [known, is_new] = hashes_.try_emplace(file.native());
  try {
    if (is_new) known->second = hash_content(tree_.read(file));
  } catch (const LevelError&) {
    known->second.reset();
  }
  return known->second;
}

}  // namespace seamless::importer
