#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/serve_options.hpp"
#include "service/outlet.hpp"

namespace seamless::server {

/// Where match results go: the log, a list of the recent ones, and a file and a URL if named. With
/// a journal folder, each waits there until both have it, and so outlives the process.
class Results {
 public:
  /// Throws if the file cannot be appended to.
  explicit Results(const ServeOptions& options);

  /// Waits for no disk but the journal folder's.
  void add(const MatchReport& report);
  /// Sends those that an earlier process left in the journal folder.
  void send_leftovers();
  /// JSON objects, the newest first.
  std::vector<std::string> recent() const;
  std::uint64_t count() const;
  /// How many have yet to reach the file, and the URL.
  std::size_t unwritten() const { return file_ ? file_->waiting() : 0; }
  std::size_t unsent() const { return url_ ? url_->waiting() : 0; }

 private:
  void send(const std::string& id, const std::string& line);

  std::filesystem::path pending_folder_;
  mutable std::mutex mutex_;
  std::deque<std::string> recent_;
  std::uint64_t count_ = 0;
  /// After a crash, a match may end for the second time. These ids tell.
  std::set<std::string> in_file_;
  std::set<std::string> leftovers_;
  std::optional<Outlet> file_;
  std::optional<Outlet> url_;
};

}  // namespace seamless::server
