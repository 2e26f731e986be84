#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <seamless/protocol/payload.hpp>

namespace seamless::server::web {

/// What waits for one connection that cannot take it yet. It never holds a stale snapshot, and
/// never grows: the protocol resends whatever else it has to drop.
class Backlog {
 public:
  static constexpr std::size_t capacity = 16;

  /// False if that dropped one.
  [[nodiscard]] bool add(protocol::ByteView datagram) {
    auto dropped =
        is_snapshot(datagram) ? std::ranges::find_if(waiting_, is_snapshot) : waiting_.end();
    if (dropped == waiting_.end() && waiting_.size() == capacity) {
      dropped = std::ranges::find_if_not(waiting_, is_snapshot);
    }
    const bool keeps_all = dropped == waiting_.end();
    if (!keeps_all) waiting_.erase(dropped);
    waiting_.emplace_back(datagram.begin(), datagram.end());
    return keeps_all;
  }

  /// Offers them to `send`, oldest first, until it returns false.
  void drain(const auto& send) {
    waiting_.erase(waiting_.begin(), std::ranges::find_if_not(waiting_, send));
  }

  bool empty() const { return waiting_.empty(); }

 private:
  static bool is_snapshot(protocol::ByteView datagram) {
    return datagram[0] == protocol::snapshot_kind;
  }

  std::vector<protocol::Bytes> waiting_;
};

}  // namespace seamless::server::web
