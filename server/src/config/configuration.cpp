#include "config/configuration.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>

#include "config/toml_entries.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::server {
namespace {

constexpr std::string_view variable_prefix = "SEAMLESS_";
constexpr std::string_view settings_table = "set.";

std::string underscored(std::string text) {
  std::ranges::replace(text, '-', '_');
  return text;
}

std::string key_of(const cli::Option& option) { return underscored(option.name().substr(2)); }

std::string variable_of(const cli::Option& option) {
  std::string name = key_of(option);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return std::string(variable_prefix) + name;
}

using Spelling = std::string (*)(const cli::Option&);

const cli::Option* find(const std::vector<cli::Option>& options, Spelling spell,
                        const std::string& name) {
  const auto found = std::ranges::find(options, name, spell);
  return found == options.end() ? nullptr : &*found;
}

std::string nearest(const std::vector<cli::Option>& options, Spelling spell,
                    const std::string& name) {
  std::vector<std::string> known(options.size());
  std::ranges::transform(options, known.begin(), spell);
  return sim::nearest_word(name, known);
}

bool is_setting(const std::string& key) {
  return ('\n' + sim::to_text(sim::Settings{})).find('\n' + key + '=') != std::string::npos;
}

bool is_for_settings(const cli::Option& option) { return option.name() == "--set"; }

bool takes_path(const cli::Option& option) {
  return option.syntax.ends_with("FILE") || option.syntax.ends_with("DIR") ||
         option.syntax.ends_with("DIR...");
}

}  // namespace

Configuration::Configuration() : options_(declare_options(values_)) {}

std::vector<cli::Option> Configuration::flags(const std::vector<std::string>& names) {
  std::vector flags{cli::path("--config FILE", file_,
                              "The server's TOML file; SEAMLESS_* variables and flags beat it")};
  for (const cli::Option& option : options_) {
    if (!names.empty() && std::ranges::find(names, option.name()) == names.end()) continue;
    flags.push_back(option);
    flags.back().set = [this, &option](const std::string& value) {
      given_flags_.emplace_back(&option, value);
    };
  }
  return flags;
}

const ServeOptions& Configuration::load(const char* const* environment) {
  values_ = {};
  warnings_.clear();
  for (const cli::Option& option : options_) {
    if (is_for_settings(option)) continue;
    values_.origins.options[key_of(option)].text = option.is_flag() ? "false" : option.default_text;
  }
  std::map<std::string, std::string> variables;
  for (; *environment != nullptr; ++environment) {
    const std::string_view entry = *environment;
    const std::size_t equals = entry.find('=');
    if (entry.starts_with(variable_prefix) && equals < entry.size() - 1) {
      variables.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
  }
  if (const auto named = variables.extract("SEAMLESS_CONFIG"); named && file_.empty()) {
    file_ = named.mapped();
  }
  // Settings add up, but one source's list of games replaces another's.
  const auto load_source = [this](const auto& load) {
    std::vector<std::filesystem::path> earlier = std::exchange(values_.games, {});
    load();
    if (values_.games.empty()) values_.games = std::move(earlier);
  };
  if (!file_.empty()) load_file();
  load_source([&] {
    for (const auto& [name, value] : variables) load_variable(name, value);
  });
  load_source([&] {
    for (const auto& [option, value] : given_flags_) assign(*option, value, "", option->name());
  });
  return values_;
}

void Configuration::load_file() {
  // A pipe, such as the shell's <(...), would seem empty the second time.
  if (!file_entries_ || !std::filesystem::is_fifo(file_)) {
    file_entries_ = read_toml_entries(cli::read_file(file_), file_.string());
  }
  for (TomlEntry entry : *file_entries_) {
    const std::string place = fmt::format("{}:{}", file_.string(), entry.line);
    if (entry.key.starts_with(settings_table)) {
      entry.value = entry.key.substr(settings_table.size()) + '=' + entry.value;
      entry.key = "set";
    }
    const cli::Option* option = find(options_, key_of, underscored(entry.key));
    if (option == nullptr) {
      const std::string remedy =
          is_setting(entry.key)
              ? "settings go in the table [set]"
              : fmt::format("did you mean '{}'?", nearest(options_, key_of, entry.key));
      throw cli::UsageError(fmt::format("{}: unknown key '{}'; {}", place, entry.key, remedy));
    }
    if (entry.in_array && !option->repeats) {
      throw cli::UsageError(fmt::format("{}: {} takes one value, not a list", place, entry.key));
    }
    if (takes_path(*option) && !entry.value.empty()) {
      entry.value = file_.parent_path() / entry.value;
    }
    assign(*option, entry.value, place, fmt::format("{}: {}", place, entry.key));
  }
}

void Configuration::load_variable(const std::string& name, const std::string& value) {
  const cli::Option* option = find(options_, variable_of, name);
  if (option == nullptr) {
    warnings_.push_back(fmt::format("{} is not an option, and is ignored; did you mean {}?", name,
                                    nearest(options_, variable_of, name)));
  } else if (option->repeats) {
    std::string list = value;
    std::ranges::replace(list, ',', ' ');
    std::istringstream items(list);
    for (std::string item; items >> item;) assign(*option, item, name, name);
  } else {
    assign(*option, value, name, name);
  }
}

void Configuration::assign(const cli::Option& option, const std::string& value,
                           const std::string& place, const std::string& label) {
  try {
    option.set(value);
  } catch (const std::exception& error) {
    throw cli::UsageError(fmt::format("{}: {}", label, error.what()));
  }
  if (is_for_settings(option)) return values_.origins.settings.push_back({value, place});
  Origin& origin = values_.origins.options[key_of(option)];
  origin = {option.repeats ? origin.text + value + '\n' : value, place, true};
}

}  // namespace seamless::server
