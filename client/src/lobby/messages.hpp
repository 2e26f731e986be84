// What a client and a lobby say to each other over HTTP. Each function may throw `Failure`.
#pragma once

#include <string>
#include <vector>

#include <seamless/client/room_list.hpp>
#include <seamless/protocol/basics.hpp>

#include "api/lobby.hpp"

namespace seamless::client {

struct HttpRequest {
  std::string url;
  /// Such as "Accept: application/json".
  std::vector<std::string> headers;
  /// Empty for a GET, and else it is a POST.
  std::string body;
  protocol::Duration timeout{};
};

struct HttpResponse {
  long status = 0;
  std::string body;
};

HttpRequest seat_request(const Options& options);
Seat read_seat(const HttpResponse& response);

HttpRequest rooms_request(const Options& options);
std::vector<ListedRoom> read_rooms(const HttpResponse& response);

}  // namespace seamless::client
