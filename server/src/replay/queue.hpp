#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <seamless/protocol/replay/writer.hpp>

#include "replay/folder.hpp"
#include "replay/recorder.hpp"

namespace seamless::server {

/// One recording, as its room's thread and the writer share it.
struct ReplayFile {
  protocol::ReplayHeader header;
  sim::SharedLevel first_level;
  /// Set by whichever thread gives it up.
  std::atomic<bool> stopped = false;
  std::atomic<bool> is_discarded = false;

  // The writer's alone.
  ReplayFolder::Lease path;
  std::set<sim::LevelHash> stored_levels;
  std::uint32_t blocks = protocol::ReplayEncoder::status_number;
  /// Where its status block begins and ends.
  std::size_t status_start = 0;
  std::size_t status_end = 0;
  bool failed = false;
};

struct ReplayJob {
  std::shared_ptr<ReplayFile> file;
  /// May be empty in the last job.
  protocol::ReplayChunk chunk;
  /// The chunk's.
  sim::SharedLevel level;
  /// The match is over, and this is how its rules failed, if they did.
  bool last = false;
  std::optional<std::string> failure;
};

/// Carries chunks from the rooms to the writer. Its lock is never held across a write.
class ReplayQueue {
 public:
  explicit ReplayQueue(RecorderOptions options) : options_(std::move(options)) {}

  /// Stops the job's recording instead if the writer is too far behind.
  void push(ReplayJob job);
  /// Ends a recording early, and says why in the log unless it has just said so for another.
  void stop(ReplayFile& file, std::string_view reason);
  std::uint64_t stopped_count() const { return stopped_count_; }

  /// For the writer: waits for a job. Null once the queue is closed and empty.
  const ReplayJob* front();
  void pop();

  /// Waits for the writer to empty the queue. False if that stalled, and the rest was given up.
  bool close();

 private:
  using Clock = std::chrono::steady_clock;
  struct Queued {
    ReplayJob job;
    Clock::time_point since;
  };

  const RecorderOptions options_;
  std::atomic<std::uint64_t> stopped_count_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The job that is being written stays at the front.
  std::deque<Queued> jobs_;
  std::size_t queued_bytes_ = 0;
  bool closed_ = false;
  bool abandoned_ = false;
  Clock::time_point next_warning_;
  std::size_t unreported_ = 0;
};

}  // namespace seamless::server
