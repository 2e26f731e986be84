#include "link/server_link.hpp"

#include <system_error>
#include <thread>

namespace seamless::client {
namespace {

constexpr auto patience = std::chrono::seconds(2);

std::future<std::vector<protocol::Address>> look_up(const std::string& server) {
  check_server_name(server);
  std::packaged_task task([server] { return resolve(server); });
  auto addresses = task.get_future();
  if (protocol::parse_address(server)) {
    task();
  } else {
    // Detached, since a lookup cannot be cancelled and closing a client must not wait for one.
    std::thread(std::move(task)).detach();
  }
  return addresses;
}

}  // namespace

ServerLink::ServerLink(const std::string& server, const LinkFaults& faults)
    : lookup_(look_up(server)) {
  if (faults.any()) {
    faulty_.emplace(faults, std::chrono::steady_clock::now().time_since_epoch().count());
  }
}

bool ServerLink::open(protocol::Time now) {
  if (socket_) return true;
  if (lookup_.wait_for(protocol::Duration::zero()) != std::future_status::ready) return false;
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

void ServerLink::try_another_way(protocol::Time now) {
  if (now - alive_ < patience || (!answered_ && addresses_.size() == 1)) return;
  alive_ = now;
  if (!answered_) address_ = (address_ + 1) % addresses_.size();
  try {
    socket_ = UdpSocket(addresses_[address_]);
  } catch (const std::system_error&) {
    // There is no network just now. The old socket serves until the next try.
  }
}

void ServerLink::send(protocol::ByteView datagram, protocol::Time now) {
  if (faulty_) {
    faulty_->up.push(datagram, now);
  } else {
    send_at_once(datagram);
  }
}

void ServerLink::send_at_once(protocol::ByteView datagram) const { socket_->send(datagram); }

bool ServerLink::receive(protocol::Time now, protocol::Datagram& datagram) {
  while (faulty_ && faulty_->up.pop(now, datagram)) send_at_once(datagram.bytes());
  if (faulty_ && faulty_->down.pop(now, datagram)) return true;
  for (std::size_t count = 0; count < DelayLine::max_in_flight; ++count) {
    if (!socket_->receive(datagram)) break;
    answered_ = true;
    alive_ = now;
    if (!faulty_) return true;
    faulty_->down.push(datagram.bytes(), now);
  }
  return faulty_ && faulty_->down.pop(now, datagram);
}

}  // namespace seamless::client
