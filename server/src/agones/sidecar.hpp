#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agones/room_ledger.hpp"

namespace seamless::server::agones {

struct GameServer {
  std::string state;
  /// "host:port". Empty until Agones has placed the pod.
  std::string address;
  bool counts_rooms = false;
};

/// The REST API of the Agones SDK's sidecar. A call that fails throws std::runtime_error.
class Sidecar {
 public:
  /// None unless AGONES_SDK_HTTP_PORT is set.
  static std::optional<Sidecar> from_environment();

  GameServer game_server() const;
  void ready() const;
  void allocate() const;
  void health() const;
  void shutdown() const;
  /// Agones puts "agones.dev/sdk-" before the key.
  void set_label(const std::string& key, const std::string& value) const;
  Counter rooms() const;
  void change_rooms(std::int64_t difference) const;

 private:
  explicit Sidecar(std::uint16_t port) : port_(port) {}

  std::uint16_t port_;
};

}  // namespace seamless::server::agones
