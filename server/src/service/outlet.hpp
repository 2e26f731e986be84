#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

namespace seamless::server {

/// Hands results to one place, from a thread of its own, and tries each again until it is taken.
class Outlet {
 public:
  struct Item {
    std::string line;
    /// Called once it has been taken.
    std::function<void()> done;
  };
  /// Gives why it was not taken, or nothing.
  using Deliver = std::function<std::string(const std::string& line)>;

  /// `name` is for the log.
  Outlet(std::string name, Deliver deliver);

  void add(Item item);
  std::size_t waiting() const;

 private:
  void run(const std::stop_token& stop);

  std::string name_;
  Deliver deliver_;
  mutable std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<Item> items_;
  std::jthread thread_;
};

}  // namespace seamless::server
