#include "config/toml_entries.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <seamless/cli/internal/command.hpp>

namespace seamless::server {
namespace {

constexpr std::int64_t format_version = 1;

[[noreturn]] void reject(const toml::source_region& place, std::string_view problem) {
  throw cli::UsageError(fmt::format("{}:{}: {}", *place.path, place.begin.line, problem));
}

std::string text_of(const toml::node& node, const std::string& key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return fmt::format("{}", integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* boolean = node.as_boolean()) return fmt::format("{}", boolean->get());
  reject(node.source(), key + " must be a string, a number, true or false");
}

TomlEntry::Type type_of(const toml::node& node) {
  using enum TomlEntry::Type;
  if (node.is_number()) return node.is_integer() ? integer : number;
  return node.is_boolean() ? flag : text;
}

void flatten(const toml::table& table, const std::string& prefix, std::vector<TomlEntry>& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const auto* inner = node.as_table()) {
      flatten(*inner, key + '.', entries);
    } else if (const auto* array = node.as_array()) {
      for (const toml::node& item : *array) {
        entries.push_back({key, text_of(item, key), item.source().begin.line, true});
      }
    } else {
      entries.push_back({key, text_of(node, key), node.source().begin.line, false, type_of(node)});
    }
  }
}

}  // namespace

std::vector<TomlEntry> read_toml_entries(std::string_view text, const std::string& file) {
  toml::table table;
  try {
    table = toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    reject(error.source(), error.description());
  }
  if (const toml::node* version = table.get("version")) {
    if (version->value_exact<std::int64_t>() != format_version) {
      reject(version->source(), fmt::format("this release reads only version = {}; a file of a "
                                            "later version needs a later release",
                                            format_version));
    }
    table.erase("version");
  }
  std::vector<TomlEntry> entries;
  flatten(table, "", entries);
  return entries;
}

}  // namespace seamless::server
