#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/options.hpp"
#include "core/stats.hpp"

namespace seamless::server {

class Gate;
struct Relay;

constexpr std::size_t max_shards = 255;

struct NetworkOptions {
  /// "[::]:PORT" serves IPv4 and IPv6. Port 0 takes a free one.
  protocol::Address bind;
  std::size_t shards = 1;
  /// Off hands packets over between threads, as happens where the kernel refuses to steer them.
  bool steering = true;
  /// Shared with the web port, which must outlive the runtime. Null for no web port.
  Relay* relay = nullptr;
  /// Called once the port is bound, and before any client is heard. May be empty.
  std::function<void(Gate&)> prepare{};
};

/// The running game server: a gate thread for handshakes and a thread for each shard, behind one
/// UDP port. Any thread may call it, except from an observer. No call makes a tick wait.
///
/// A call that needs a thread which has not answered within two seconds throws std::runtime_error.
class Runtime {
 public:
  /// Throws std::runtime_error, with the remedy, if it cannot bind.
  Runtime(const NetworkOptions& network, HostOptions options);
  /// Tells every client that the server is stopping, ends the recordings and joins the threads.
  ~Runtime();

  protocol::Address address() const;
  /// At most a tenth of a second old. Waits for no thread, so it shows one that is stuck.
  ServerStats stats() const;
  /// Sorted by name.
  std::vector<RoomSummary> rooms() const;
  std::optional<RoomDetail> room(const RoomKey& key) const;
  /// All who hold a seat, oldest room first.
  std::vector<PlayerSummary> players() const;

  /// Opens a room ahead of its players; one of that name that exists already is returned as it is.
  Outcome<RoomSummary> create_room(const RoomWish& wish);
  /// Each gives nothing, or false, if there is no such thing.
  std::optional<RoomSummary> close_room(const RoomKey& key);
  std::optional<PlayerSummary> kick(PlayerSerial serial);
  bool kick(const std::string& room, sim::PlayerId player);

  /// Runs `job` on the gate's thread, and waits however long that takes.
  void on_gate(const std::function<void(Gate&)>& job);

  /// In place of the game of its name.
  void renew_game(SharedGame game, Renewal renewal);
  void set_keys(protocol::KeyRing keys);
  void set_advertised_address(std::string address);

  /// Opens no more rooms, tells the players, and closes each room when its match ends or it
  /// empties. The caller waits for `stats().rooms` to reach zero, or for `timeout` to pass.
  void drain(protocol::Duration timeout);

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace seamless::server
