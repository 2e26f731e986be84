#include <algorithm>

#include <seamless/client/internal/faulty_link.hpp>

namespace seamless::client {

void DelayLine::push(protocol::ByteView datagram, protocol::Time now) {
  if (random_.chance(faults_.loss) || in_flight_.size() >= max_in_flight ||
      datagram.size() > protocol::max_datagram_bytes) {
    return;
  }
  const double jitter_s = protocol::to_seconds(faults_.jitter);
  const protocol::Duration delay =
      faults_.round_trip / 2 + protocol::from_seconds(random_.between(-jitter_s, jitter_s));
  in_flight_.emplace(std::max(now, now + delay), protocol::Bytes(datagram.begin(), datagram.end()));
}

bool DelayLine::pop(protocol::Time now, protocol::Datagram& datagram) {
  if (in_flight_.empty() || next_arrival() > now) return false;
  const auto first = in_flight_.extract(in_flight_.begin());
  datagram.size = first.mapped().size();
  std::ranges::copy(first.mapped(), datagram.data.begin());
  return true;
}

protocol::Time DelayLine::next_arrival() const {
  return in_flight_.empty() ? protocol::Time::max() : in_flight_.begin()->first;
}

}  // namespace seamless::client
