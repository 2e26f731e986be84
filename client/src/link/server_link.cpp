#include "link/server_link.hpp"

#include <cstddef>
#include <utility>

namespace seamless::client {

ServerLink::ServerLink(std::unique_ptr<Transport> transport, const LinkFaults& faults,
                       protocol::Time now)
    : transport_(std::move(transport)) {
  if (faults.any()) faulty_.emplace(faults, now.time_since_epoch().count());
}

void ServerLink::send(protocol::ByteView datagram, protocol::Time now) {
  if (faulty_) {
    faulty_->up.push(datagram, now);
  } else {
    transport_->send(datagram);
  }
}

bool ServerLink::receive(protocol::Time now, protocol::Datagram& datagram) {
  if (!faulty_) return transport_->receive(now, datagram);
  while (faulty_->up.pop(now, datagram)) transport_->send(datagram.bytes());
  if (faulty_->down.pop(now, datagram)) return true;
  for (std::size_t count = 0; count < DelayLine::max_in_flight; ++count) {
    if (!transport_->receive(now, datagram)) break;
    faulty_->down.push(datagram.bytes(), now);
  }
  return faulty_->down.pop(now, datagram);
}

}  // namespace seamless::client
