#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include "handover/arrivals.hpp"
#include "recovery/journal_folder.hpp"

namespace seamless::server {

/// A journal, as a server that starts finds it.
struct StoredRoom {
  /// Throws std::runtime_error if it cannot be trusted.
  StoredRoom(JournalKey stored_as, protocol::Replay read);

  /// Before the gate hears its first client. False if there is no match to bring back.
  bool announce(Gate& gate, protocol::Time now);

  JournalKey key;
  protocol::Replay journal;
  Roster roster;
  RoomId id = 0;
};

/// Brings back the rooms in a journal folder, while the server already runs.
class Restoration {
 public:
  /// Reads the journals, and sets aside those that are damaged or have crashed the server.
  explicit Restoration(JournalFolder& folder);

  /// Before the gate hears its first client, who then waits for its room.
  void announce(Gate& gate);
  /// Plays the journals again, the shortest first, until it is done or destroyed.
  void start(handover::Host& host, const handover::Target& target, std::size_t threads);
  std::size_t restored() const { return restored_; }
  std::size_t set_aside() const { return set_aside_; }

 private:
  void restore(StoredRoom& room, handover::Host& host, const handover::Target& target,
               const std::stop_token& stop);
  void put_aside(JournalKey key, const std::string& why);

  JournalFolder& folder_;
  std::vector<StoredRoom> rooms_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> restored_ = 0;
  std::atomic<std::size_t> set_aside_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace seamless::server
