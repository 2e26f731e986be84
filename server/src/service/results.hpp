#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/options.hpp"

namespace seamless::server {

/// Where match results go: the log, a list of the recent ones, and a JSON Lines file if named.
class Results {
 public:
  /// Throws if the file cannot be appended to.
  explicit Results(std::filesystem::path file);

  /// Never waits for the disk.
  void add(const MatchReport& report);
  /// JSON objects, the newest first.
  std::vector<std::string> recent() const;
  std::uint64_t count() const;
  /// How many have yet to reach the file.
  std::size_t unwritten() const;

 private:
  void write_until(const std::stop_token& stop);

  const std::filesystem::path file_;
  mutable std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<std::string> recent_;
  std::deque<std::string> unwritten_;
  std::uint64_t count_ = 0;
  std::jthread writer_;
};

}  // namespace seamless::server
