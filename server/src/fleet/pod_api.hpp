#pragma once

#include <optional>
#include <string>

#include "core/gate/lobby.hpp"
#include "fleet/cluster.hpp"
#include "service/api_error.hpp"

namespace seamless::server::fleet {

/// What a server said to a request for a seat.
struct Answer {
  /// Its room has the name by which the whole fleet knows it.
  Json seat = Json::object();
  /// One that a player may be shown. A server that does not answer is `overloaded`.
  std::optional<ApiError> refusal;

  bool is(const std::string& code) const { return refusal && refusal->code == code; }
  bool is_unavailable() const { return refusal && refusal->status == 503; }
  /// Throws the refusal, if there is one.
  Json seat_or_throw() const;
};

/// The admin ports of the fleet's servers.
class PodApi {
 public:
  explicit PodApi(std::string token) : token_(std::move(token)) {}

  Answer play(const Pod& pod, const PlayRequest& request) const;
  /// None if it does not answer.
  std::optional<Json> get(const Pod& pod, const std::string& path) const;

 private:
  std::string token_;
};

/// Each server names its rooms by itself.
inline std::string name_in_fleet(const std::string& room, const Pod& pod) {
  return room + '@' + pod.name;
}

ApiError unreachable();

}  // namespace seamless::server::fleet
