// HTTP and HTTPS by the system's own library, which knows the player's proxy and the authorities
// that the machine trusts, and is mended with the system. A game then ships no TLS of its own.
#pragma once

#include <cstddef>
#include <string>

#include "lobby/messages.hpp"

namespace seamless::client::http {

constexpr std::size_t max_answer_bytes = 1 << 20;

/// Before `exchange`, on the game's thread. Throws `Failure` if the system has no such library.
void start();

/// Waits, so it is for another thread. Follows no redirection, which would pass the token on.
/// Throws `Failure` if there is no whole answer.
HttpResponse exchange(const HttpRequest& request);

inline Failure unreachable(const std::string& why) {
  return Failure({"unreachable", "Cannot reach the lobby: " + why + '.', true});
}

}  // namespace seamless::client::http
