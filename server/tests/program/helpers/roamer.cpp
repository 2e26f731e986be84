// usage: roamer UDP_ADDRESS WEB_URL TRANSPORT DATAGRAM_BYTES TICKET
// A player in the room "arena" that changes to the transport on each line of its input. It prints
// "welcome", then "level" and the largest datagram so far, and a transport's name once snapshots
// come over it.
#include <algorithm>
#include <iostream>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include <seamless/client/internal/connection.hpp>
#include <seamless/client/internal/udp_socket.hpp>

#include "carriers/carrier.hpp"

namespace {

using namespace seamless;
using Clock = protocol::Time::clock;

class Roamer {
 public:
  Roamer(const std::string& udp, const std::string& web, client::ConnectionOptions options)
      : udp_(client::resolve(udp).front()),
        web_(http::parse_url(web).value()),
        connection_(std::move(options), Clock::now()) {}

  void change_to(const std::string& transport) {
    carrier_ = open(transport);
    unproven_ = transport;
  }

  /// False once the session has ended.
  bool frame() {
    const protocol::Time now = Clock::now();
    dialer_.poll();
    carrier_->receive(now, [&](protocol::ByteView datagram, protocol::Time) {
      largest_ = std::max(largest_, datagram.size());
      if (connection_.receive(datagram, now) != nullptr && has_level_ && !unproven_.empty()) {
        std::cout << std::exchange(unproven_, {}) << std::endl;
      }
    });
    while (connection_.advance(now, sim::button::right)) continue;
    for (protocol::Datagram datagram; connection_.poll(now, datagram);) {
      carrier_->send(datagram.bytes());
    }
    read_messages();
    if (connection_.state() != client::Connection::State::closed) return true;
    std::cout << "closed " << name(connection_.close_reason()) << std::endl;
    return false;
  }

 private:
  std::unique_ptr<loadtest::Carrier> open(const std::string& transport) {
    if (transport == "udp") return loadtest::udp_carrier(udp_, Clock::now());
    const auto details = loadtest::fetch_web_details(web_, transport == "webtransport");
    return transport == "websocket" ? loadtest::websocket_carrier(details, dialer_)
                                    : loadtest::webtransport_carrier(details, Clock::now());
  }

  void read_messages() {
    while (const auto message = connection_.next_message()) {
      if (std::holds_alternative<protocol::Welcome>(*message)) std::cout << "welcome" << std::endl;
      if (std::holds_alternative<protocol::Stage>(*message)) connection_.request_level();
    }
    if (connection_.take_level()) {
      has_level_ = true;
      std::cout << "level " << largest_ << std::endl;
    }
  }

  protocol::Address udp_;
  http::Url web_;
  client::Connection connection_;
  http::WebSocketDialer dialer_;
  std::unique_ptr<loadtest::Carrier> carrier_;
  std::string unproven_;
  std::size_t largest_ = 0;
  bool has_level_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 6) return 2;
  const auto datagram_bytes = static_cast<std::uint16_t>(std::stoi(argv[4]));
  Roamer roamer(argv[1], argv[2],
                {.join = {.name = argv[3], .room = "arena", .datagram_bytes = datagram_bytes},
                 .ticket = protocol::parse_ticket(argv[5])});
  roamer.change_to(argv[3]);
  while (roamer.frame()) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 10) <= 0) continue;
    std::string transport;
    if (!std::getline(std::cin, transport)) break;
    roamer.change_to(transport);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
