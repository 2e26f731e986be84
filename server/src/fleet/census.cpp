#include "fleet/census.hpp"

#include <spdlog/spdlog.h>

namespace seamless::server::fleet {
namespace {

constexpr std::chrono::seconds census_period{1};
/// However many codes are mistyped.
constexpr std::chrono::milliseconds least_census_pause{100};

}  // namespace

Census::Census(const Cluster& cluster)
    : cluster_(cluster), thread_([this](const std::stop_token& stop) { run(stop); }) {}

Census::Pods Census::latest() const {
  const std::scoped_lock lock(mutex_);
  return pods_;
}

Census::Pods Census::fresh() {
  std::unique_lock lock(mutex_);
  if (!failure_.empty()) return nullptr;
  const std::uint64_t listing = wanted_ = begun_ + 1;
  changed_.notify_all();
  changed_.wait(lock, [&] { return ended_ >= listing || !failure_.empty(); });
  return failure_.empty() ? pods_ : nullptr;
}

std::string Census::unready() const {
  const std::scoped_lock lock(mutex_);
  if (has_seen_pods_) return "";
  return failure_.empty() ? "the fleet has no ready server with a port called admin" : failure_;
}

void Census::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    ++begun_;
    lock.unlock();
    Pods pods;
    std::string failure;
    try {
      pods = std::make_shared<const std::vector<Pod>>(cluster_.pods());
    } catch (const std::exception& error) {
      failure = error.what();
    }
    lock.lock();
    if (!pods && failure != failure_) spdlog::warn("will retry: {}", failure);
    if (pods && !failure_.empty()) spdlog::info("Kubernetes answers");
    if (pods) pods_ = pods;
    has_seen_pods_ = has_seen_pods_ || !pods_->empty();
    failure_ = failure;
    ++ended_;
    changed_.notify_all();
    changed_.wait_for(lock, stop, least_census_pause, [] { return false; });
    changed_.wait_for(lock, stop, census_period - least_census_pause,
                      [this] { return wanted_ > begun_; });
  }
}

}  // namespace seamless::server::fleet
