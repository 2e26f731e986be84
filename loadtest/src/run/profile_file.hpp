#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <seamless/cli/internal/option.hpp>

namespace seamless::loadtest {

/// Lets a TOML file give the same options as the command line: `spike_at = 5` is `--spike-at 5`.
class ProfileFile {
 public:
  /// Returns `options` and `--profile`, for the command line.
  std::vector<cli::Option> offer(std::vector<cli::Option> options);
  /// Sets what the file holds, if one was named. The command line wins, but for options that
  /// repeat, where both count. Throws cli::UsageError.
  void apply() const;

 private:
  std::vector<cli::Option> options_;
  std::set<std::string> given_;
  std::filesystem::path file_;
};

}  // namespace seamless::loadtest
