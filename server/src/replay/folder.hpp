#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "replay/recorder.hpp"

namespace seamless::server {

/// The replays on disk: their names, their total size and the cap on it. For one thread.
class ReplayFolder {
 public:
  /// Makes the folder if need be. Throws std::runtime_error if it cannot be written to.
  explicit ReplayFolder(const RecorderOptions& options);

  /// A file is not pruned while anybody holds this.
  using Lease = std::shared_ptr<const std::filesystem::path>;

  /// Both throw std::runtime_error, for the disk or for the cap.
  Lease create(std::int64_t started_unix_s, protocol::ByteView bytes);
  void append(const Lease& file, protocol::ByteView bytes);

 private:
  struct Found {
    std::filesystem::file_time_type modified;
    std::filesystem::path file;
    std::uint64_t bytes = 0;
  };

  void require_room(std::uint64_t limit_bytes);
  std::vector<Found> measure();
  void prune(std::vector<Found> replays);

  RecorderOptions options_;
  std::uint64_t used_bytes_ = 0;
  std::chrono::steady_clock::time_point next_measure_;
  std::vector<Lease::weak_type> leases_;
};

}  // namespace seamless::server
