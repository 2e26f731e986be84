// The one place that gives a `Client` this system's sockets and clock.

#include <chrono>
#include <memory>
#include <utility>

#include <seamless/client/client.hpp>

#include "system/udp_transport.hpp"

namespace seamless::client {

Client::Client(Options options)
    : Client({.make_transport =
                  [](const std::string& server) { return std::make_unique<UdpTransport>(server); },
              .now = [] { return std::chrono::steady_clock::now(); }},
             std::move(options)) {}

}  // namespace seamless::client
