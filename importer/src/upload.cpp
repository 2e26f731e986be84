#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <seamless/importer/upload.hpp>

#include "files/zip.hpp"
#include "level_file.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

namespace fs = std::filesystem;

bool holds_level(Files& files, const fs::path& file) {
  try {
    return !LevelFile(files, file).level_names().empty();
  } catch (const LevelError&) {
    return resembles_level(files, file);
  }
}

/// The editors' own files win over what was exported from them.
std::vector<fs::path> maps_in(Files& files, std::vector<fs::path> all) {
  std::erase_if(all, [](const fs::path& file) {
    return std::ranges::any_of(file.parent_path(), is_backup_folder);
  });
  std::vector<fs::path> maps;
  std::ranges::copy_if(all, std::back_inserter(maps), has_level_extension);
  if (!maps.empty()) return maps;
  std::ranges::copy_if(all, std::back_inserter(maps), [&](const fs::path& file) {
    return has_general_extension(file) && holds_level(files, file);
  });
  return maps;
}

fs::path choose_map(const std::vector<fs::path>& maps, std::string_view wanted) {
  if (maps.empty()) refuse("the zip holds no Tiled map and no LDtk project");
  if (maps.size() == 1) return maps.front();
  constexpr std::size_t most_named = 10;
  std::vector<std::string> names;
  for (const fs::path& map : maps) {
    const std::string name = printable_name(map.stem().native());
    if (same_letters(name, wanted)) return map;
    if (names.size() < most_named) names.push_back(name);
  }
  refuse("the zip holds {} maps; send one, or choose the level by its name: {}", maps.size(),
         fmt::join(names, ", "));
}

/// Clients look images up among the game's own, and must not be sent anywhere else for one.
std::string confined_image(std::string image) {
  std::ranges::replace(image, '\\', '/');
  const bool may_lead_out = image.starts_with('/') || image.find("..") != std::string::npos ||
                            image.find_first_of(":%") != std::string::npos;
  if (!may_lead_out) return image;
  image.erase(0, image.find_last_of("/:%") + 1);
  return image.starts_with('.') ? "" : image;
}

}  // namespace

ImportedLevel import_upload(std::string_view upload, const std::string& name,
                            ImportOptions options) {
  if (upload.size() > upload_limit::bytes) {
    refuse("the upload has {} bytes, and the limit is {} MiB; zip it, without images",
           upload.size(), upload_limit::bytes >> 20U);
  }
  MemoryTree tree;
  Files files(tree);
  fs::path map = name;
  if (is_zip(upload)) {
    tree = unzip(upload);
    const std::vector<fs::path> maps = maps_in(files, tree.files());
    map = choose_map(maps, options.level_name);
    if (maps.size() > 1) options.level_name.clear();
  } else {
    tree.add(map, std::string(upload));
  }
  options.amend = [&name, amend = options.amend](Level& level) {
    level.name = name;
    for (LevelTileset& tileset : level.tilesets) tileset.image = confined_image(tileset.image);
    if (amend) amend(level);
  };
  return LevelFile(files, map).import_chosen(options);
}

}  // namespace seamless::importer
