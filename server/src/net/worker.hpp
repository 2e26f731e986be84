#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {

/// A thread with its own asio `io_context`. It runs jobs from other threads, and between them a
/// routine that says itself when it wants to run next.
class Worker {
 public:
  struct Wake {
    protocol::Time at;
    /// Sooner, if this descriptor has something to read. It must be the same one each time.
    int or_when_readable = -1;
  };

  Worker();
  ~Worker();

  void start(const std::string& name, std::function<Wake()> routine);
  /// Finishes the jobs so far, and joins the thread.
  void stop();

  void post(std::function<void()> job);
  /// From a job: runs the routine next, whenever it had asked to run.
  void wake();

  /// Waits for a job's result. The job may outlive a wait that times out, so it copies what it
  /// uses.
  template <typename Job>
  std::invoke_result_t<Job> call(Job job) {
    const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Job>()>>(job);
    auto result = task->get_future();
    post([task] { (*task)(); });
    if (result.wait_for(std::chrono::seconds(2)) != std::future_status::ready) {
      throw std::runtime_error("a game thread does not answer");
    }
    return result.get();
  }

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

/// A value that one thread publishes for others, without ever waiting for them.
template <typename Value>
class Published {
 public:
  explicit Published(const Value& value = {}) : value_(value) {}

  /// Skipped if a reader is copying it just now.
  void set(const Value& value) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) value_ = value;
  }
  Value get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }

 private:
  mutable std::mutex mutex_;
  Value value_;
};

}  // namespace seamless::server
