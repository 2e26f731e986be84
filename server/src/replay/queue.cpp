#include "replay/queue.hpp"

#include <utility>

#include <spdlog/spdlog.h>

namespace seamless::server {
namespace {

/// The writer looks this often rather than being woken, which would cost a tick a system call.
constexpr auto poll_interval = std::chrono::milliseconds(100);
constexpr auto warning_interval = std::chrono::seconds(10);

std::size_t size_bytes(const ReplayJob& job) {
  return sizeof(ReplayJob) + sizeof(ReplayFile) + job.chunk.size_bytes();
}

}  // namespace

void ReplayQueue::push(ReplayJob job) {
  const Clock::time_point now = Clock::now();
  std::unique_lock lock(mutex_);
  const bool behind = queued_bytes_ + size_bytes(job) > options_.max_queued_bytes ||
                      (!jobs_.empty() && now - jobs_.front().since > options_.max_delay);
  if (behind) {
    lock.unlock();
    return stop(*job.file, "the disk is too slow to keep up");
  }
  queued_bytes_ += size_bytes(job);
  jobs_.push_back({std::move(job), now});
}

void ReplayQueue::stop(ReplayFile& file, std::string_view reason) {
  if (file.stopped.exchange(true)) return;
  ++stopped_count_;
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (abandoned_ || now < next_warning_) {
    ++unreported_;
    return;
  }
  next_warning_ = now + warning_interval;
  const std::size_t others = std::exchange(unreported_, 0);
  lock.unlock();
  spdlog::warn("stopped recording room '{}'{}, which plays on: {}", file.header.room,
               others == 0 ? "" : fmt::format(" (and {} more since the last warning)", others),
               reason);
}

const ReplayJob* ReplayQueue::front() {
  std::unique_lock lock(mutex_);
  while (jobs_.empty() && !closed_) changed_.wait_for(lock, poll_interval);
  return jobs_.empty() || abandoned_ ? nullptr : &jobs_.front().job;
}

void ReplayQueue::pop() {
  std::unique_lock lock(mutex_);
  // Freed once the lock is released.
  const ReplayJob done = std::move(jobs_.front().job);
  queued_bytes_ -= size_bytes(done);
  jobs_.pop_front();
  lock.unlock();
  changed_.notify_all();
}

bool ReplayQueue::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
  while (!jobs_.empty() && !abandoned_) {
    const std::size_t before = jobs_.size();
    abandoned_ =
        !changed_.wait_for(lock, options_.flush_timeout, [&] { return jobs_.size() < before; });
  }
  return !abandoned_;
}

}  // namespace seamless::server
