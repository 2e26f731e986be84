#pragma once

#include <future>
#include <optional>

#include "lobby/messages.hpp"

namespace seamless::client {

/// One request on its way. Both calls may throw `Failure`, and neither waits.
class HttpCall {
 public:
  explicit HttpCall(const HttpRequest& request);
  /// Call it until it has given the response or thrown.
  std::optional<HttpResponse> poll();

 private:
  protocol::Time deadline_;
  std::future<HttpResponse> response_;
};

/// The lobby at `LobbyOptions::url`.
class WebLobby final : public Lobby {
 public:
  void ask(const Options& options) override;
  std::optional<Seat> answer() override;

 private:
  std::optional<HttpCall> call_;
};

}  // namespace seamless::client
