#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <seamless/protocol/basics.hpp>

#include "fleet/census.hpp"
#include "service/api_error.hpp"

namespace seamless::server::fleet {

/// A room that Agones has counted and whose code it lists, but which has not opened.
struct Place {
  Pod pod;
  std::string code;
  protocol::Time expires;
};

struct Allocation {
  Pod pod;
  std::vector<std::string> codes;
};

/// Gets places from Agones, which allocates any one server only about twice a second. So all who
/// wait share one allocation of as many rooms as they need. Any thread may call it.
class Allocator {
 public:
  enum class Use : std::uint8_t { opened, not_needed, server_refused };

  Allocator(const Cluster& cluster, const Census& census) : cluster_(cluster), census_(census) {}

  /// For as many of the first codes as one server can take. Throws ApiError.
  Allocation allocate(std::vector<std::string> codes) const;
  /// Waits for a place, and lends it to `use`, which must not throw. `share` is the part of a room
  /// that the caller expects to fill. Throws ApiError.
  void lend(double share, const std::function<Use(const Place&)>& use);

 private:
  /// Both with the lock held, which they let go of while they wait.
  Place take(std::unique_lock<std::mutex>& lock, std::uint64_t turn);
  void restock(std::unique_lock<std::mutex>& lock, std::size_t rooms);

  const Cluster& cluster_;
  const Census& census_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Place> spare_;
  /// The turns of those who wait. In a crowd, newcomers would otherwise take every place.
  std::set<std::uint64_t> line_;
  std::uint64_t next_turn_ = 0;
  std::size_t lent_ = 0;
  /// The shares of all who wait or have borrowed.
  double demand_ = 0;
  bool is_restocking_ = false;
  /// All get this answer for a moment, so that a full fleet does not tie up every thread.
  std::optional<ApiError> refusal_;
  protocol::Time refusing_until_;
};

}  // namespace seamless::server::fleet
