#include "run/profile_file.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>

#include "sim/core/spelling.hpp"

namespace seamless::loadtest {
namespace {

constexpr std::int64_t profile_version = 1;

std::string key_of(const cli::Option& option) {
  std::string key = option.name().substr(2);
  std::ranges::replace(key, '-', '_');
  return key;
}

void set(const cli::Option& option, const toml::node& node) {
  if (const toml::array* values = node.as_array(); values != nullptr && option.repeats) {
    for (const toml::node& value : *values) set(option, value);
  } else if (node.is_string()) {
    option.set(node.value_or(std::string()));
  } else if (node.is_integer()) {
    option.set(std::to_string(node.value_or(std::int64_t{0})));
  } else if (node.is_floating_point()) {
    option.set(fmt::format("{}", node.value_or(0.0)));
  } else {
    throw std::invalid_argument("expected a number or a string");
  }
}

toml::table read_profile(const std::filesystem::path& file) {
  toml::table table;
  try {
    table = toml::parse(cli::read_file(file));
  } catch (const toml::parse_error& error) {
    throw cli::UsageError(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()));
  }
  const std::int64_t version = table["version"].value_or(std::int64_t{0});
  if (version > profile_version) {
    throw cli::UsageError(fmt::format("{} has version {}, which needs a later release than {}",
                                      file.string(), version, cli::version()));
  }
  if (version != profile_version) {
    throw cli::UsageError(
        fmt::format("{} has to begin with 'version = {}'", file.string(), profile_version));
  }
  table.erase("version");
  return table;
}

}  // namespace

std::vector<cli::Option> ProfileFile::offer(std::vector<cli::Option> options) {
  options_ = options;
  for (cli::Option& option : options) {
    option.set = [this, key = key_of(option), set = option.set](const std::string& value) {
      given_.insert(key);
      set(value);
    };
  }
  options.push_back(cli::path("--profile FILE", file_, "Read options from TOML; flags win"));
  return options;
}

void ProfileFile::apply() const {
  if (file_.empty()) return;
  std::vector<std::string> keys;
  std::ranges::transform(options_, std::back_inserter(keys), key_of);
  for (const auto& [name, node] : read_profile(file_)) {
    const std::string key(name.str());
    const std::string place = fmt::format("{}:{}", file_.string(), node.source().begin.line);
    const auto found = std::ranges::find(keys, key);
    if (found == keys.end()) {
      throw cli::UsageError(fmt::format("{}: unknown key '{}'; did you mean '{}'?", place, key,
                                        sim::nearest_word(key, keys)));
    }
    const cli::Option& option = options_[found - keys.begin()];
    try {
      if (option.repeats || !given_.contains(key)) set(option, node);
    } catch (const std::invalid_argument& error) {
      throw cli::UsageError(fmt::format("{}: {}: {}", place, key, error.what()));
    }
  }
}

}  // namespace seamless::loadtest
