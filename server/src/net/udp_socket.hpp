#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <netinet/in.h>
#include <sys/socket.h>

#include "core/outbox.hpp"
#include "core/stats.hpp"
#include "net/port_group.hpp"

namespace seamless::server {

/// Moves datagrams in batches, one system call for each, and never blocks.
class UdpSocket final : public Outbox {
 public:
  static constexpr std::size_t batch_size = 64;
  /// To read at one go, so that a flood leaves time for other work.
  static constexpr int max_batches = 16;

  struct Arrival {
    Route route;
    protocol::ByteView bytes;
  };

  UdpSocket(Descriptor descriptor, const protocol::Address& bound);

  int descriptor() const { return descriptor_.get(); }
  /// Valid until the next call. There may be more if the batch is full.
  std::span<const Arrival> receive();
  /// Queues it, until `flush` or until the batch is full.
  void send(const Route& route, protocol::ByteView datagram) override;
  void flush();

  /// Adds the traffic and the socket's own drops so far.
  void add_to(Counters& counters) const;

 private:
  /// The buffers that one `mmsghdr` points to.
  struct Slot {
    iovec vector;
    sockaddr_in6 peer;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control;
    /// A browser's QUIC packets may fill an Ethernet frame.
    std::array<std::uint8_t, 1500> bytes;
  };

  struct Batch {
    Batch();
    std::array<mmsghdr, batch_size> headers{};
    std::array<Slot, batch_size> slots{};
  };

  Descriptor descriptor_;
  protocol::Address bound_;
  /// Only then does the kernel have to say, and be told, which local address is meant.
  bool is_wildcard_;
  Batch incoming_;
  std::array<Arrival, batch_size> arrivals_;
  /// How many of `incoming_` the kernel has written to.
  std::size_t received_ = batch_size;
  Batch outgoing_;
  std::size_t queued_ = 0;
  Counters traffic_;
};

}  // namespace seamless::server
