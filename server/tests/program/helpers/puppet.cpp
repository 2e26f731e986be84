// usage: puppet SERVER NAME ROOM TICKET
// A player that runs to and fro, sends each line of its input as a message, and prints what it is
// told. It leaves at the end of its input.
#include <iostream>
#include <optional>

#include <poll.h>
#include <unistd.h>

#include <seamless/client/internal/connection.hpp>
#include <seamless/client/internal/udp_socket.hpp>

namespace {

using namespace seamless;

void obey_input(client::Connection& connection) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, 10) <= 0) return;
  std::string line;
  for (char letter = 0; read(STDIN_FILENO, &letter, 1) == 1 && letter != '\n';) line += letter;
  if (line.empty() || !connection.send_message(line)) connection.leave();
}

void print(const protocol::Message& message) {
  if (std::holds_alternative<protocol::Welcome>(message)) std::cout << "welcome" << std::endl;
  if (std::holds_alternative<protocol::Draining>(message)) std::cout << "draining" << std::endl;
  if (const auto* told = std::get_if<sim::GameMessage>(&message);
      told != nullptr && told->data.starts_with("say ")) {
    std::cout << told->data.substr(4) << std::endl;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) return 2;
  std::optional<client::UdpSocket> socket(client::resolve(argv[1]).front());
  client::Connection connection(
      {.join = {.name = argv[2], .room = argv[3]}, .ticket = protocol::parse_ticket(argv[4])},
      protocol::Time::clock::now());
  while (connection.state() != client::Connection::State::closed) {
    obey_input(connection);
    const protocol::Time now = protocol::Time::clock::now();
    const bool outward = now.time_since_epoch() / std::chrono::seconds(1) % 2 == 0;
    protocol::Datagram datagram;
    while (socket->receive(datagram)) connection.receive(datagram.bytes(), now);
    while (connection.advance(now, outward ? sim::button::right : sim::button::left)) continue;
    if (const auto to = connection.take_destination(); to && !to->server.empty())
      socket.emplace(client::resolve(to->server).front());
    while (connection.poll(now, datagram)) socket->send(datagram.bytes());
    while (const auto message = connection.next_message()) print(*message);
  }
  std::cout << "closed " << name(connection.close_reason()) << std::endl;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
