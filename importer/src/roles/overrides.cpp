#include "roles/overrides.hpp"

#include <algorithm>
#include <array>

#include <toml++/toml.h>

#include "roles/vocabulary.hpp"
#include "sim/core/spelling.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr std::int64_t override_format_version = 1;
constexpr std::size_t most_bytes = std::size_t{64} << 10U;

/// The tables of rules come first, in the order of OverrideRule::Table.
constexpr std::array<std::string_view, 8> known_keys = {"layers",   "classes",  "properties",
                                                        "int_grid", "settings", "pixels_per_metre",
                                                        "tile_art", "version"};
constexpr std::size_t rule_tables = 4;

toml::table parse(std::string text) {
  if (text.size() > most_bytes) refuse("the file is larger than the limit of 64 KiB");
  // TOML itself knows no line that ends in a lone carriage return.
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
  // The parser recurses for each part of a dotted key, and has no limit of its own for that.
  std::size_t dots = 0;
  for (const char letter : text) {
    dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots > limit::nesting) refuse("a line's nesting is deeper than {} dots", limit::nesting);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    refuse("line {}: this is not valid TOML: {}", error.source().begin.line,
           printable_name(error.description()));
  }
}

std::string place_of(std::string_view key, const toml::node& value) {
  return fmt::format("line {}: {}", value.source().begin.line, printable_name(key));
}

struct Entry {
  std::string key;
  const toml::node* value;
};

/// The values in and below a table, in the file's order, with the keys on the way joined.
std::vector<Entry> flatten(const toml::node& node, char separator) {
  if (!node.is_table()) refuse("this must be a table, such as [layers]");
  std::vector<Entry> entries;
  for (const auto& [key, value] : *node.as_table()) {
    const std::string name = printable_name(key.str());
    if (!value.is_table()) {
      entries.push_back({name, &value});
      continue;
    }
    for (const Entry& inner : flatten(value, separator)) {
      entries.push_back({name + separator + inner.key, inner.value});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.value->source().begin < b.value->source().begin;
  });
  return entries;
}

Role read_role(const toml::node& value) {
  const std::optional<std::string_view> text = value.value<std::string_view>();
  if (!text) refuse("this must be a role in quotes, such as \"solid\"");
  if (const std::optional<Role> role = exact_role(*text)) return *role;
  refuse("{}", not_a_role(printable_name(*text)));
}

SettingChange read_setting(const Entry& entry) {
  const toml::node& value = *entry.value;
  SettingChange change{entry.key, printable_name(value.value_or(std::string_view()))};
  if (value.is_boolean()) change.value = value.value_or(false) ? "true" : "false";
  if (value.is_number()) change.value = fmt::format("{}", value.value_or(0.0));
  try {
    with_changes({}, {change});
  } catch (const SettingError& error) {
    refuse("line {}: {}", value.source().begin.line, error.what());
  }
  return change;
}

void check_version(const toml::table& table) {
  const toml::node* version = table.get("version");
  if (version == nullptr || version->value_exact<std::int64_t>() == override_format_version) return;
  if (!version->is_integer()) {
    refuse("{}: this must be a whole number, without quotes", place_of("version", *version));
  }
  refuse("{}: this release reads only version {}; a later version needs an upgrade",
         place_of("version", *version), override_format_version);
}

void read_key(std::string_view key, const toml::node& value, Overrides& overrides) {
  const std::string place = place_of(key, value);
  const auto position = static_cast<std::size_t>(
      std::find(known_keys.begin(), known_keys.end(), lower_case(key)) - known_keys.begin());
  if (position == known_keys.size()) {
    const std::vector<std::string> candidates(known_keys.begin(), known_keys.end());
    refuse("{}: unknown key; did you mean {}?", place,
           nearest_word(printable_name(key), candidates));
  } else if (position < rule_tables) {
    for (const Entry& entry : within(place, [&] { return flatten(value, '/'); })) {
      overrides.rules.push_back(
          {static_cast<OverrideRule::Table>(position), entry.key,
           within(place_of(entry.key, *entry.value), [&] { return read_role(*entry.value); })});
    }
  } else if (known_keys[position] == "settings") {
    for (const Entry& entry : within(place, [&] { return flatten(value, '.'); })) {
      overrides.settings.push_back(read_setting(entry));
    }
  } else if (known_keys[position] == "pixels_per_metre") {
    const double pixels = value.value_or(0.0);
    if (!(pixels >= 0.01 && pixels <= 1e6)) refuse("{}: this must be from 0.01 to 1000000", place);
    overrides.pixels_per_metre = pixels;
  } else if (known_keys[position] == "tile_art") {
    if (!value.is_boolean()) refuse("{}: this must be true or false", place);
    overrides.tile_art = value.value_or(true);
  }
}

bool matches_anything(const OverrideRule& rule, const Layer& layer) {
  const auto matches_thing = [&](const Thing& thing) {
    return rule.matches(layer, thing) || rule.matches(thing.label) ||
           (thing.tile && rule.matches(*thing.tile)) ||
           std::any_of(thing.shapes.begin(), thing.shapes.end(),
                       [&](const TileShape& shape) { return rule.matches(*shape.label); });
  };
  return rule.matches(layer) || rule.matches(layer.label) ||
         std::any_of(layer.groups.begin(), layer.groups.end(),
                     [&](const SharedLabel& group) { return rule.matches(*group); }) ||
         std::any_of(layer.things.begin(), layer.things.end(), matches_thing);
}

}  // namespace

bool OverrideRule::matches(const Layer& layer) const {
  if (table != Table::layers) return false;
  std::string path = layer.label.name;
  for (const SharedLabel& group : layer.groups) {
    if (same_letters(key, path) || same_letters(key, group->name)) return true;
    path.insert(0, group->name + "/");
  }
  return same_letters(key, path);
}

bool OverrideRule::matches(const Label& label) const {
  if (table == Table::classes) {
    return same_letters(key, label.type) || same_letters(key, label.name);
  }
  if (table != Table::properties) return false;
  const std::size_t equals = key.find('=');
  const Property* property = label.find(squashed(key.substr(0, equals)));
  if (property == nullptr) return false;
  if (equals == std::string::npos) {
    return to_boolean(property->value).value_or(!property->value.empty());
  }
  return same_letters(trimmed(std::string_view(key).substr(equals + 1)), property->value);
}

bool OverrideRule::matches(const Layer& layer, const Thing& value) const {
  if (table != Table::int_grid || layer.kind != Layer::Kind::int_grid) return false;
  const auto names = [&](const std::string& text) {
    return same_letters(key, text) || same_letters(key, layer.label.name + "/" + text);
  };
  return names(value.id) || names(value.tile->type);
}

std::string OverrideRule::describe() const {
  return fmt::format("[{}] {}", known_keys.at(static_cast<std::size_t>(table)), toml_quoted(key));
}

Overrides read_overrides(Files& files, const std::filesystem::path& map_file) {
  const std::string name = map_file.stem().native() + ".seamless.toml";
  const auto found = files.find(map_file.parent_path(), name);
  Overrides overrides{.file = found.value_or(map_file.parent_path() / name)};
  if (!found) return overrides;
  within(found->filename().native(), [&] {
    const toml::table table = parse(files.read_text(*found));
    check_version(table);
    for (const auto& [key, value] : table) read_key(key.str(), value, overrides);
  });
  return overrides;
}

void check_rules_match(const Overrides& overrides, Map& map) {
  for (const OverrideRule& rule : overrides.rules) {
    if (std::any_of(map.layers.begin(), map.layers.end(),
                    [&](const Layer& layer) { return matches_anything(rule, layer); })) {
      continue;
    }
    const std::string place = overrides.file.filename().native() + ": " + rule.describe();
    if (rule.table == OverrideRule::Table::layers && !map.layers.empty()) {
      std::vector<std::string> names;
      names.reserve(map.layers.size());
      for (const Layer& layer : map.layers) names.push_back(layer.label.name);
      refuse("{}: the map has no such layer; did you mean {}?", place,
             toml_quoted(nearest_word(rule.key, names)));
    }
    if (!map.has_siblings) map.warnings.push_back(place + " matches nothing in the map");
  }
}

std::string toml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace seamless::importer
