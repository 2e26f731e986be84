// A bad network on a good one, for feeling and for measuring. It does no I/O.
#pragma once

#include <cstdint>
#include <map>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/random.hpp>

namespace seamless::client {

struct LinkFaults {
  /// Half is added in each direction.
  protocol::Duration round_trip{};
  /// Each datagram's delay varies evenly by up to this much either way, so some overtake others.
  protocol::Duration jitter{};
  /// The share of datagrams that is dropped in each direction, from 0 to 1.
  double loss = 0;

  bool any() const { return round_trip.count() > 0 || jitter.count() > 0 || loss > 0; }
};

/// One direction of a faulty link.
class DelayLine {
 public:
  /// Beyond this it drops what it is given, as a router's queue would.
  static constexpr std::size_t max_in_flight = 4096;

  DelayLine(const LinkFaults& faults, std::uint64_t seed) : faults_(faults), random_(seed) {}

  void push(protocol::ByteView datagram, protocol::Time now);
  /// Fills `datagram` if one has arrived. Call it until it returns false.
  [[nodiscard]] bool pop(protocol::Time now, protocol::Datagram& datagram);
  /// `Time::max()` while it is empty.
  protocol::Time next_arrival() const;

 private:
  LinkFaults faults_;
  sim::Random random_;
  std::multimap<protocol::Time, protocol::Bytes> in_flight_;
};

struct FaultyLink {
  FaultyLink(const LinkFaults& faults, std::uint64_t seed)
      : up(faults, seed), down(faults, ~seed) {}

  /// To the server, and from it.
  DelayLine up;
  DelayLine down;
};

}  // namespace seamless::client
