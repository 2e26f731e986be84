#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "agones/room_ledger.hpp"

namespace seamless::server::agones {

struct GameServer {
  std::string state;
  /// Each is "host:port", and empty until Agones has placed the pod, or if it has no such port.
  std::string address;
  std::string web_address;
  /// The Fleet wants it gone, for an update or to scale down.
  bool is_outdated = false;
  /// Its label, by which allocations select, says so.
  bool is_accepting = false;
  std::set<std::string> counters;
  std::set<std::string> lists;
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
  void set_accepting(bool accepting) const;

  // These see the sidecar's own changes at once, before Agones has them.
  Counter rooms() const;
  void change_rooms(std::int64_t difference) const;
  void limit_rooms(std::int64_t capacity) const;
  Counter seats() const;
  void set_seats(std::int64_t count) const;
  std::set<std::string> codes() const;
  void add_code(const std::string& code) const;
  void remove_code(const std::string& code) const;

 private:
  explicit Sidecar(std::uint16_t port) : port_(port) {}

  std::uint16_t port_;
};

}  // namespace seamless::server::agones
