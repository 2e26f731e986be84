#include "bots/link.hpp"

#include <utility>

namespace seamless::loadtest {

using protocol::Time;

Link::Link(std::unique_ptr<Carrier> carrier, const client::LinkFaults& faults, std::uint64_t seed)
    : carrier_(std::move(carrier)) {
  if (faults.any()) faulty_ = std::make_unique<client::FaultyLink>(faults, seed);
}

void Link::receive(Time now, const Carrier::Receiver& receiver) {
  if (!faulty_) return carrier_->receive(now, receiver);
  client::DelayLine& down = faulty_->down;
  carrier_->receive(
      now, [&](protocol::ByteView datagram, Time arrival) { down.push(datagram, arrival); });
  protocol::Datagram datagram;
  for (Time arrival = down.next_arrival(); down.pop(now, datagram); arrival = down.next_arrival()) {
    receiver(datagram.bytes(), arrival);
  }
}

void Link::send(protocol::ByteView datagram, Time now) {
  if (faulty_) {
    faulty_->up.push(datagram, now);
  } else {
    carrier_->send(datagram);
  }
}

void Link::flush(Time now) {
  protocol::Datagram datagram;
  while (faulty_ && faulty_->up.pop(now, datagram)) carrier_->send(datagram.bytes());
}

Time Link::next_flush() const { return faulty_ ? faulty_->up.next_arrival() : Time::max(); }

}  // namespace seamless::loadtest
