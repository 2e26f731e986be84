#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "fleet/cluster.hpp"

namespace seamless::server::fleet {

/// Lists the fleet once a second, on a thread of its own. While Kubernetes does not answer, the
/// last list stays, so that rooms can still be joined.
class Census {
 public:
  using Pods = std::shared_ptr<const std::vector<Pod>>;

  explicit Census(const Cluster& cluster);

  Pods latest() const;
  /// Waits for a list that was asked for after this call. Null if there is none to be had.
  Pods fresh();
  /// Why it has never had a list with a server in it. Empty once it has.
  std::string unready() const;

 private:
  void run(const std::stop_token& stop);

  const Cluster& cluster_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  Pods pods_ = std::make_shared<const std::vector<Pod>>();
  bool has_seen_pods_ = false;
  /// Of the last listing.
  std::string failure_;
  // Listings, by number.
  std::uint64_t begun_ = 0;
  std::uint64_t ended_ = 0;
  std::uint64_t wanted_ = 0;
  std::jthread thread_;
};

}  // namespace seamless::server::fleet
