#include "formats/tiled_project.hpp"

#include <algorithm>
#include <cmath>

#include "formats/tiled_properties.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

namespace fs = std::filesystem;

bool lists_folder(const Node& project, const fs::path& project_folder, const fs::path& folder) {
  const std::vector<const Node*> listed = project.list("folders");
  return std::any_of(listed.begin(), listed.end(), [&](const Node* entry) {
    const fs::path root = (project_folder / entry->text() / "").lexically_normal();
    return lower_case((folder / "").native()).starts_with(lower_case(root.native()));
  });
}

Properties as_defaults(Properties properties) {
  for (Property& property : properties) {
    property.is_default = true;
    property.members = as_defaults(std::move(property.members));
  }
  return properties;
}

}  // namespace

TiledProject::TiledProject(Files& files, const fs::path& map_file, MemoryBudget& budget)
    : files_(files), budget_(budget) {
  const fs::path map_folder = files.tree().absolute(map_file).parent_path();
  for (fs::path folder = map_folder; folder.has_relative_path(); folder = folder.parent_path()) {
    const std::vector<fs::path> projects = files.projects_in(folder);
    for (const fs::path& file : projects) {
      try {
        if (!read_project(file, map_folder)) continue;
      } catch (const LevelError& fault) {
        warnings_.push_back(fmt::format("the classes and enums of {} are left out: {}",
                                        printable_name(file.filename().native()), fault.what()));
        continue;
      }
      if (file != projects.back()) {
        warnings_.push_back(fmt::format("of several Tiled projects in one folder, {} is used",
                                        printable_name(file.filename().native())));
      }
      return;
    }
  }
}

/// Returns whether the map belongs to it.
bool TiledProject::read_project(const fs::path& file, const fs::path& map_folder) {
  const std::string text = files_.read_text(file);
  budget_.spend(text.size());
  const Document document(text);
  const Node& project = document.root();
  if (file.parent_path() != map_folder && !lists_folder(project, file.parent_path(), map_folder)) {
    return false;
  }
  if (!project["objectTypesFile"].text().empty()) {
    read_object_types(file, project["objectTypesFile"]);
  }
  for (const Node& type : project["propertyTypes"]) read_type(type);
  return true;
}

void TiledProject::read_type(const Node& type) {
  if (same_letters(type["type"].name(), "class")) {
    Class read{as_defaults(read_tiled_properties(type["members"]))};
    for (const Node& use : type["useAs"]) read.uses.insert(lower_case(use.text()));
    classes_.try_emplace(type["name"].name(), std::move(read));
    return;
  }
  Enum read{.is_numbered = same_letters(type["storageType"].text(), "int"),
            .is_flags = type["valuesAsFlags"].is_set()};
  for (const Node& value : type["values"]) read.values.push_back(value.name());
  enums_.try_emplace(type["name"].name(), std::move(read));
}

/// Before Tiled 1.9, the defaults of objects and tiles had a file of their own.
void TiledProject::read_object_types(const fs::path& project, const Node& reference) {
  try {
    const Document document(files_.read_text(files_.resolve_reference(project, reference.text())));
    for (const Node& type : document.root()) {
      Properties members = read_tiled_properties(type.key().empty() ? type["properties"] : type);
      // In XML, the type's own name and colour stand among its properties.
      if (!type.key().empty()) {
        members.erase(members.begin(), members.end() - std::ssize(type.list("", "property")));
      }
      classes_.try_emplace(type["name"].name(), Class{as_defaults(std::move(members))});
    }
  } catch (const LevelError& error) {
    warnings_.push_back(
        fmt::format("the defaults in the project's object types \"{}\" are left out: {}",
                    reference.name(), error.what()));
  }
}

void TiledProject::complete(Label& label, const std::string& use, const Label* tile) {
  const auto found = classes_.find(label.type);
  if (found != classes_.end() && !label.type.empty() &&
      (found->second.uses.empty() || found->second.uses.contains(use))) {
    if (tile != nullptr) {
      Properties set_on_tile = tile->properties;
      std::erase_if(set_on_tile, [](const Property& property) { return property.is_default; });
      inherit(label.properties, set_on_tile);
    }
    add_defaults(label.properties, found->second);
  }
  complete_values(label.properties, 0);
}

void TiledProject::add_defaults(Properties& properties, const Class& type) {
  for (const Property& member : type.members) budget_.spend(member.bytes());
  inherit(properties, type.members);
}

void TiledProject::complete_values(Properties& properties, std::size_t depth) {
  if (depth > limit::nesting) {
    refuse("the classes' nesting is deeper than the limit of {}", limit::nesting);
  }
  for (Property& property : properties) {
    if (const auto type = classes_.find(property.type_name);
        type != classes_.end() && property.type == Property::Type::record) {
      add_defaults(property.members, type->second);
      for (Property& member : property.members) member.holder = property.name;
    } else if (const auto choices = enums_.find(property.type_name); choices != enums_.end()) {
      const std::optional<double> number = to_number(property.value);
      if (number && choices->second.is_numbered && property.type != Property::Type::choice) {
        property.value = choices->second.names_in(*number);
        budget_.spend(property.value.size());
      }
      property.type = Property::Type::choice;
    } else if (!property.type_name.empty() && property.type != Property::Type::text) {
      unknown_types_.insert(property.type_name);
    }
    if (!property.members.empty()) complete_values(property.members, depth + 1);
  }
}

std::string TiledProject::Enum::names_in(double number) const {
  constexpr std::size_t most_flags = 32;
  if (number < 0 || number > UINT32_MAX) return fmt::format("{}", number);
  const auto whole = static_cast<std::uint32_t>(number);
  if (!is_flags) return whole < values.size() ? values[whole] : std::to_string(whole);
  std::string names;
  for (std::size_t bit = 0; bit < std::min(values.size(), most_flags); ++bit) {
    if (((whole >> bit) & 1U) != 0) names += (names.empty() ? "" : ",") + values[bit];
  }
  return names;
}

std::vector<std::string> TiledProject::warnings() const {
  std::vector<std::string> all = warnings_;
  for (const std::string& type : unknown_types_) {
    all.push_back(fmt::format(
        "no Tiled project defines the type \"{}\", so its defaults and the names of its values "
        "are unknown; put the .tiled-project beside the map",
        type));
  }
  return all;
}

}  // namespace seamless::importer
