// What `run` and `capacity` have in common.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <seamless/cli/internal/option.hpp>

#include "report/threshold.hpp"

namespace seamless::loadtest {

class PlanOptions {
 public:
  /// A command's own options, followed by the common ones.
  std::vector<cli::Option> after(std::vector<cli::Option> own);
  /// Looks up the server and reads the files that were named. Throws.
  Plan complete_plan() const;
  /// Why the test counts as failed.
  std::vector<std::string> failures_of(const Outcome& outcome) const;
  /// Writes the JSON where it was asked for, and prints the text.
  void deliver(const std::string& text, const std::string& json) const;

  Plan plan;
  std::vector<Threshold> thresholds;

 private:
  std::string server_ = "127.0.0.1:7777";
  bool uses_lobby_ = false;
  std::string admin_;
  std::filesystem::path admin_token_file_;
  std::filesystem::path key_file_;
  std::filesystem::path json_file_;
  double round_trip_ms_ = 0;
  double jitter_ms_ = 0;
  double loss_percent_ = 0;
};

/// For a room or a level.
cli::Option name_option(std::string syntax, std::string& target, std::string help);

/// Throws now what writing `file` would throw after a long test. An empty path passes.
void check_writable(const std::filesystem::path& file);

/// Runs the test with a progress line on standard error.
Outcome run_with_progress(const Plan& plan);

}  // namespace seamless::loadtest
