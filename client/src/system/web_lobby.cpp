#include "system/web_lobby.hpp"

#include <chrono>

#include "system/background.hpp"
#include "system/http.hpp"

namespace seamless::client {

HttpCall::HttpCall(const HttpRequest& request) {
  http::start();
  deadline_ = std::chrono::steady_clock::now() + request.timeout;
  response_ = in_background([request] { return http::exchange(request); });
}

std::optional<HttpResponse> HttpCall::poll() {
  if (has_ended(response_)) return response_.get();
  // The system's own limit is for each step on Windows, and leaves out a lookup elsewhere.
  if (std::chrono::steady_clock::now() > deadline_) throw http::unreachable("it does not answer");
  return std::nullopt;
}

void WebLobby::ask(const Options& options) { call_.emplace(seat_request(options)); }

std::optional<Seat> WebLobby::answer() {
  const std::optional<HttpResponse> response = call_->poll();
  return response ? std::optional(read_seat(*response)) : std::nullopt;
}

}  // namespace seamless::client
