#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "fleet/allocator.hpp"
#include "fleet/overview.hpp"

namespace seamless::server::fleet {

/// Chooses the server for a player. That server chooses the room and holds the seats, so a stale
/// list costs only a wasted call. Any thread may call it.
class Usher {
 public:
  Usher(Census& census, Allocator& allocator, Overview& overview, const PodApi& api)
      : census_(census), allocator_(allocator), overview_(overview), api_(api) {}

  /// The body of the answer to `POST /v1/play`. Throws ApiError.
  Json seat(PlayRequest request);

 private:
  Json seat_by_code(PlayRequest request);
  Json seat_by_name(PlayRequest request);
  std::optional<Json> seat_in_waiting_room(const PlayRequest& request);
  Json seat_in_new_room(PlayRequest request);
  Answer ask_allocated_server(PlayRequest request);
  double share_of_room(const PlayRequest& request);
  void note_quick_play(const PlayRequest& request, const Pod& pod, const Answer& answer);

  Census& census_;
  Allocator& allocator_;
  Overview& overview_;
  const PodApi& api_;
  std::mutex mutex_;
  /// The server on which quick play last found a seat, by the game and level that were asked for.
  /// Agones hears of a new room's seats only a second or two later.
  std::map<std::pair<std::string, std::string>, std::string> filling_;
};

}  // namespace seamless::server::fleet
