#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <thread>

#include "core/options.hpp"

namespace seamless::server {

struct RecorderOptions {
  std::filesystem::path folder;
  /// No recording starts while the folder's replays take up this much. At twice that, all stop.
  std::uint64_t max_bytes = std::uint64_t{10'000'000'000};
  /// Deletes the oldest replays to stay under the cap.
  bool prune = false;
  /// How often a folder that is at its cap is looked at again.
  protocol::Duration recheck_interval = std::chrono::seconds(5);

  /// A recording stops if the disk is behind by this much, or for this long.
  std::size_t max_queued_bytes = std::size_t{64} << 20U;
  protocol::Duration max_delay = std::chrono::seconds(30);
  /// How long the end of the program waits for a disk that has stopped taking data.
  protocol::Duration flush_timeout = std::chrono::seconds(5);
};

class ReplayQueue;

/// Writes matches to replay files on a thread of its own. Whatever befalls the disk, the worst
/// that a match suffers is that its recording stops, with a warning in the log.
class Recorder {
 public:
  /// Throws std::runtime_error if the folder cannot be written to.
  explicit Recorder(const RecorderOptions& options);
  /// Writes out what the recordings have handed over, so end those first.
  ~Recorder();

  /// For `HostOptions::record`. Any thread may call it, and none waits for the disk.
  std::unique_ptr<Recording> start(std::string_view room, const sim::Match& match);
  /// How many recordings were given up, or could not begin.
  std::uint64_t failures() const;

 private:
  std::shared_ptr<ReplayQueue> queue_;
  std::thread writer_;
};

}  // namespace seamless::server
