#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "config/serve_options.hpp"
#include "config/toml_entries.hpp"

namespace seamless::server {

/// Gathers ServeOptions from a TOML file, then SEAMLESS_* variables, then flags. The last wins.
class Configuration {
 public:
  Configuration();
  Configuration(const Configuration&) = delete;
  Configuration& operator=(const Configuration&) = delete;

  /// `--config` and the options of these names, or all. They only note their values for `load`.
  std::vector<cli::Option> flags(const std::vector<std::string>& names = {});

  /// `environment` is like `environ`. Throws cli::UsageError, naming where a bad value came from.
  /// Each call starts afresh, and reads the file again.
  const ServeOptions& load(const char* const* environment);
  /// About variables that `load` did not know. Kubernetes makes some up, so they are no error.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void load_file();
  void load_variable(const std::string& name, const std::string& value);
  /// `place` is as in Origin. `label` begins an error's message.
  void assign(const cli::Option& option, const std::string& value, const std::string& place,
              const std::string& label);

  ServeOptions values_;
  std::vector<cli::Option> options_;
  std::filesystem::path file_;
  std::optional<std::vector<TomlEntry>> file_entries_;
  std::vector<std::pair<const cli::Option*, std::string>> given_flags_;
  std::vector<std::string> warnings_;
};

}  // namespace seamless::server
