#include "service/outlet.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

namespace seamless::server {

Outlet::Outlet(std::string name, Deliver deliver)
    : name_(std::move(name)),
      deliver_(std::move(deliver)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Outlet::add(Item item) {
  constexpr std::size_t max_waiting = 10'000;
  const std::scoped_lock lock(mutex_);
  if (items_.size() == max_waiting) {
    return spdlog::error("{} is too far behind: this result is only in the log", name_);
  }
  items_.push_back(std::move(item));
  added_.notify_one();
}

std::size_t Outlet::waiting() const {
  const std::scoped_lock lock(mutex_);
  return items_.size();
}

void Outlet::run(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds shortest_wait(250);
  constexpr std::chrono::milliseconds longest_wait(15'000);
  constexpr int failures_to_step_aside = 8;
  std::unique_lock lock(mutex_);
  int failures = 0;
  while (added_.wait(lock, stop, [this] { return !items_.empty(); })) {
    const bool is_last_try = stop.stop_requested();
    const Item item = items_.front();
    lock.unlock();
    const std::string error = deliver_(item.line);
    if (error.empty() && item.done) item.done();
    lock.lock();
    if (error.empty()) {
      failures = 0;
      items_.pop_front();
      continue;
    }
    if (is_last_try)
      return spdlog::error("{} results never reached {}: {}", items_.size(), name_, error);
    if (failures++ == 0) spdlog::warn("cannot write {}, will retry: {}", name_, error);
    // One that is never taken must not hold up the others for ever.
    if (failures >= failures_to_step_aside)
      std::rotate(items_.begin(), items_.begin() + 1, items_.end());
    const auto wait = std::min(shortest_wait * (1 << std::min(failures, 8)), longest_wait);
    added_.wait_for(lock, stop, wait, [] { return false; });
  }
}

}  // namespace seamless::server
