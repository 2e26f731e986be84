#include "bots/link.hpp"

#include <utility>

namespace seamless::loadtest {

using protocol::Time;

Link::Link(Dial dial, protocol::Destination server, const client::LinkFaults& faults,
           std::uint64_t seed, Time now)
    : dial_(std::move(dial)),
      server_(std::move(server)),
      dialled_at_(now),
      carrier_(dial_(server_, now)) {
  if (faults.any()) faulty_ = std::make_unique<client::FaultyLink>(faults, seed);
}

void Link::move_to(const protocol::Destination& destination, Time now) {
  if (destination != protocol::Destination{}) server_ = destination;
  dialled_at_ = now;
  carrier_ = dial_(server_, now);
}

void Link::try_another_way(Time now) {
  constexpr std::chrono::milliseconds patience(700);
  if (carrier_->is_connection() && now - dialled_at_ > patience) move_to({}, now);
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
