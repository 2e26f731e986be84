// How datagrams cross from one thread to another.
#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include <seamless/protocol/secure_channel.hpp>

#include "core/outbox.hpp"

namespace seamless::server {

/// Datagrams with their routes, end to end. It keeps its memory when it is cleared.
class DatagramBatch {
 public:
  void add(const Route& route, protocol::ByteView datagram) {
    entries_.push_back({route, datagram.size()});
    bytes_.insert(bytes_.end(), datagram.begin(), datagram.end());
  }
  void clear() {
    entries_.clear();
    bytes_.clear();
  }
  std::size_t size() const { return entries_.size(); }

  /// Calls `visit(datagram, route)` for each, in order.
  void for_each(const auto& visit) const {
    protocol::ByteView rest = bytes_;
    for (const auto& [route, size] : entries_) {
      visit(rest.first(size), route);
      rest = rest.subspan(size);
    }
  }

 private:
  std::vector<std::pair<Route, std::size_t>> entries_;
  protocol::Bytes bytes_;
};

/// A bounded queue. A shard uses only the calls that never wait, since the thread at the other end
/// may have lost its core while it held the lock.
class DatagramQueue {
 public:
  static constexpr std::size_t capacity = 8192;

  /// False if it is full.
  [[nodiscard]] bool push(const Route& route, protocol::ByteView datagram) {
    const std::lock_guard lock(mutex_);
    return add(route, datagram);
  }

  /// Empties `batch` into it, unless it is in use. Returns how many did not fit.
  [[nodiscard]] std::size_t try_push(DatagramBatch& batch) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return 0;
    std::size_t dropped = 0;
    batch.for_each([&](protocol::ByteView datagram, const Route& route) {
      dropped += add(route, datagram) ? 0 : 1;
    });
    batch.clear();
    return dropped;
  }

  /// Replaces `batch` with all that waits, or with nothing if it is in use.
  void try_take(DatagramBatch& batch) {
    batch.clear();
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) std::swap(batch, waiting_);
  }

 private:
  bool add(const Route& route, protocol::ByteView datagram) {
    if (waiting_.size() == capacity) return false;
    waiting_.add(route, datagram);
    return true;
  }

  std::mutex mutex_;
  DatagramBatch waiting_;
};

/// A queue to each thread that handles datagrams.
struct Relay {
  Relay(std::size_t shards, std::size_t web_threads) : to_game(shards + 1), to_web(web_threads) {}

  /// That of the gate or the shard whose datagram this is. Null if it can be nobody's.
  DatagramQueue* queue_for(protocol::ByteView datagram) {
    const bool is_sized = datagram.size() > protocol::steering_byte_offset &&
                          datagram.size() <= protocol::max_datagram_bytes;
    if (!is_sized || datagram[protocol::steering_byte_offset] >= to_game.size()) return nullptr;
    return &to_game[datagram[protocol::steering_byte_offset]];
  }

  /// By steering byte, so the gate's is first.
  std::vector<DatagramQueue> to_game;
  std::vector<DatagramQueue> to_web;
};

}  // namespace seamless::server
