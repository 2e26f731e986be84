// The lobby of one server.
#pragma once

#include <string>
#include <thread>

#include "lobby/requests.hpp"
#include "service/service.hpp"

namespace seamless::server::lobby {

/// The answer, but for how to connect. Throws ApiError.
Json seat(Service& service, const PlayRequest& request);
/// The listed rooms of one game, or of all. Those that can be joined before they start come first.
Json list_rooms(Service& service, const std::string& game);

/// Asks again for as long as `ask` says `NotYet`. Throws ApiError if that lasts.
template <typename Ask>
auto patiently(const Ask& ask) {
  const protocol::Time deadline = protocol::Time::clock::now() + std::chrono::seconds(8);
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    auto outcome = ask();
    if (!std::holds_alternative<NotYet>(outcome)) return outcome;
    if (protocol::Time::clock::now() > deadline) {
      throw ApiError(503, "The room or its level is not ready yet. Try again in a moment.",
                     "overloaded");
    }
  }
}

}  // namespace seamless::server::lobby
