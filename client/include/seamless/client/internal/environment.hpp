// All that a `Client` needs from the machine under it. A port or a test supplies its own.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/payload.hpp>

namespace seamless::client {

/// Carries datagrams to and from one server. It may lose and reorder them, and never waits.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Called each frame until it returns true, and before any other call. Throws
  /// std::runtime_error, with a sentence for the player, if the server cannot be reached.
  virtual bool open(protocol::Time now) = 0;
  virtual void send(protocol::ByteView datagram) = 0;
  /// Fills `datagram` if one is waiting.
  [[nodiscard]] virtual bool receive(protocol::Time now, protocol::Datagram& datagram) = 0;
  /// Called each frame while the server is silent. The session survives a change of route.
  virtual void try_another_way(protocol::Time /*now*/) {}
  /// The room is on another server now, or on a new one at the same address. `open` is called
  /// again, and may throw as before.
  virtual void move_to(const protocol::Destination& /*destination*/) {}
  /// Neither end will send more at once. At least `protocol::least_datagram_limit`.
  virtual std::uint16_t largest_datagram() const { return protocol::max_datagram_bytes; }
};

class LevelStore;
class Lobby;

struct Environment {
  /// For `Options::server`, at each connection. Throws std::invalid_argument if it is malformed.
  std::function<std::unique_ptr<Transport>(const std::string& server)> make_transport;
  /// It never goes back.
  std::function<protocol::Time()> now;
  /// Stands for `Options::cache_folder`. Null keeps levels in memory only.
  std::shared_ptr<LevelStore> level_store{};
  /// Stands for `LobbyOptions::url`. Null refuses that option.
  std::shared_ptr<Lobby> lobby{};
};

class Client;
struct Options;

/// As `Client(options)`, which uses the system's UDP sockets and steady clock.
Client connect_through(Environment environment, Options options);

}  // namespace seamless::client
