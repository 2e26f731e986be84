#include "fleet/allocator.hpp"

#include <algorithm>
#include <cmath>

#include <spdlog/spdlog.h>

#include "core/gate/codes.hpp"

namespace seamless::server::fleet {
namespace {

/// A larger allocation would pass over servers that are mostly full, and leave them so.
constexpr std::size_t max_rooms_an_allocation = 32;
/// Well within the servers' `--empty-room-timeout`, after which they give a place back.
constexpr std::chrono::seconds place_lifetime{15};
constexpr std::chrono::seconds max_wait_for_place{6};

std::size_t most_free_rooms(const std::vector<Pod>& pods) {
  std::size_t most = 0;
  for (const Pod& pod : pods) {
    if (pod.is_accepting && pod.rooms < pod.room_capacity) {
      most = std::max(most, pod.room_capacity - pod.rooms);
    }
  }
  return most;
}

ApiError cannot_open() {
  return {503, "No room could be opened just now. Try again in a little while.", "overloaded"};
}

}  // namespace

Allocation Allocator::allocate(std::vector<std::string> codes) const {
  // A refusal may mean only that another allocation had the same server at that moment.
  constexpr int attempts = 4;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const std::size_t space = most_free_rooms(*census_.latest());
    if (space == 0 && attempt > 0) break;
    codes.resize(std::clamp<std::size_t>(std::min(space, max_rooms_an_allocation) >> (attempt / 2),
                                         1, codes.size()));
    try {
      if (std::optional<Pod> pod = cluster_.allocate(codes)) {
        pod->codes.clear();
        return {std::move(*pod), std::move(codes)};
      }
    } catch (const std::exception& error) {
      spdlog::error("an allocation failed: {}", error.what());
      throw cannot_open();
    }
  }
  spdlog::warn("Agones has no server with space for a room");
  throw ApiError(503, "All servers are full. Try again in a little while.", "server_full");
}

void Allocator::lend(double share, const std::function<Use(const Place&)>& use) {
  std::unique_lock lock(mutex_);
  demand_ += share;
  const std::uint64_t turn = next_turn_++;
  line_.insert(turn);
  const auto leave_line = [&] {
    line_.erase(turn);
    changed_.notify_all();
  };
  Place place;
  try {
    place = take(lock, turn);
  } catch (const ApiError&) {
    demand_ -= share;
    leave_line();
    throw;
  }
  leave_line();
  ++lent_;
  lock.unlock();
  const Use outcome = use(place);
  lock.lock();
  --lent_;
  demand_ -= share;
  if (outcome == Use::server_refused) {
    std::erase_if(spare_, [&](const Place& other) { return other.pod.name == place.pod.name; });
  }
  if (outcome == Use::not_needed) spare_.push_front(std::move(place));
  changed_.notify_all();
}

Place Allocator::take(std::unique_lock<std::mutex>& lock, std::uint64_t turn) {
  constexpr double rounding_error = 1e-6;
  const protocol::Time deadline = protocol::Time::clock::now() + max_wait_for_place;
  while (true) {
    const protocol::Time now = protocol::Time::clock::now();
    std::erase_if(spare_, [now](const Place& place) { return now >= place.expires; });
    if (!spare_.empty() && turn == *line_.begin()) break;
    if (spare_.empty() && refusal_ && now < refusing_until_) throw ApiError(*refusal_);
    if (now >= deadline) throw cannot_open();
    const auto needed = static_cast<std::size_t>(std::ceil(demand_ - rounding_error));
    if (spare_.empty() && !is_restocking_ && needed > lent_) {
      // Meanwhile, a place that comes back goes to the next.
      line_.erase(turn);
      restock(lock, needed - lent_);
      line_.insert(turn);
    } else {
      changed_.wait_until(lock, deadline);
    }
  }
  Place place = std::move(spare_.front());
  spare_.pop_front();
  return place;
}

void Allocator::restock(std::unique_lock<std::mutex>& lock, std::size_t rooms) {
  is_restocking_ = true;
  lock.unlock();
  std::vector<std::string> codes;
  const Census::Pods pods = census_.latest();
  while (codes.size() < std::min(rooms, max_rooms_an_allocation)) {
    const std::string code = make_code();
    const auto has_code = [&](const Pod& pod) { return pod.codes.contains(code); };
    if (std::ranges::none_of(*pods, has_code)) codes.push_back(code);
  }
  try {
    const Allocation allocation = allocate(std::move(codes));
    lock.lock();
    for (const std::string& code : allocation.codes) {
      spare_.push_back({allocation.pod, code, protocol::Time::clock::now() + place_lifetime});
    }
  } catch (const ApiError& error) {
    lock.lock();
    refusal_ = error;
    refusing_until_ = protocol::Time::clock::now() + std::chrono::seconds(1);
  }
  is_restocking_ = false;
  changed_.notify_all();
}

}  // namespace seamless::server::fleet
