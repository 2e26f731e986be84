#include "system/udp_transport.hpp"

#include <system_error>

#include "system/background.hpp"

namespace seamless::client {
namespace {

constexpr auto patience = std::chrono::seconds(2);

std::future<std::vector<protocol::Address>> look_up(const std::string& server) {
  check_server_name(server);
  const auto work = [server] { return resolve(server); };
  if (!protocol::parse_address(server)) return in_background(work);
  std::packaged_task at_once(work);
  at_once();
  return at_once.get_future();
}

}  // namespace

UdpTransport::UdpTransport(const std::string& server) : lookup_(look_up(server)) {}

bool UdpTransport::open(protocol::Time now) {
  if (socket_) return true;
  if (!has_ended(lookup_)) return false;
  addresses_ = lookup_.get();
  alive_ = now;
  while (!socket_) {
    try {
      socket_.emplace(addresses_[address_]);
    } catch (const std::system_error&) {
      if (++address_ == addresses_.size()) throw;
    }
  }
  return true;
}

void UdpTransport::try_another_way(protocol::Time now) {
  if (now - alive_ < patience || (!answered_ && addresses_.size() == 1)) return;
  alive_ = now;
  if (!answered_) address_ = (address_ + 1) % addresses_.size();
  try {
    socket_ = UdpSocket(addresses_[address_]);
  } catch (const std::system_error&) {
    // There is no network just now. The old socket serves until the next try.
  }
}

void UdpTransport::move_to(const protocol::Destination& destination) {
  if (destination.server.empty()) return;
  lookup_ = look_up(destination.server);
  socket_.reset();
  address_ = 0;
  answered_ = false;
}

void UdpTransport::send(protocol::ByteView datagram) { socket_->send(datagram); }

bool UdpTransport::receive(protocol::Time now, protocol::Datagram& datagram) {
  if (!socket_->receive(datagram)) return false;
  answered_ = true;
  alive_ = now;
  return true;
}

}  // namespace seamless::client
