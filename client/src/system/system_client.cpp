// The one place that gives a `Client` this system's sockets, clock, files and HTTP.

#include <chrono>
#include <memory>
#include <utility>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/level_cache.hpp>

#include "system/udp_transport.hpp"
#include "system/web_lobby.hpp"

namespace seamless::client {
namespace {

Client connect_by_udp(Options options) {
  Environment system{
      .make_transport =
          [](const std::string& server) { return std::make_unique<UdpTransport>(server); },
      .now = [] { return std::chrono::steady_clock::now(); },
      .level_store = level_folder(options.cache_folder),
      .lobby = std::make_shared<WebLobby>()};
  return connect_through(std::move(system), std::move(options));
}

}  // namespace

Client::Client(Options options) : Client(connect_by_udp(std::move(options))) {}

}  // namespace seamless::client
