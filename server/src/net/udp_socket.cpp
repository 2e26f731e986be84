#include "net/udp_socket.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <linux/sock_diag.h>

#include "net/socket_address.hpp"

namespace seamless::server {
namespace {

/// The local address that a datagram reached.
protocol::Ip read_packet_info(const msghdr& header, const protocol::Ip& otherwise) {
  const cmsghdr* control = CMSG_FIRSTHDR(&header);
  if (control == nullptr) return otherwise;
  if (control->cmsg_level == IPPROTO_IP) {
    in_pktinfo info{};
    std::memcpy(&info, CMSG_DATA(control), sizeof info);
    return to_ip(info.ipi_spec_dst);
  }
  in6_pktinfo info{};
  std::memcpy(&info, CMSG_DATA(control), sizeof info);
  return std::bit_cast<protocol::Ip>(info.ipi6_addr);
}

template <typename Info>
void write_control(msghdr& header, int level, int type, const Info& info) {
  header.msg_controllen = CMSG_SPACE(sizeof info);
  auto* control = static_cast<cmsghdr*>(header.msg_control);
  *control = {CMSG_LEN(sizeof info), level, type};
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
}

void write_packet_info(msghdr& header, const protocol::Ip& source, bool for_v4_socket) {
  if (for_v4_socket) {
    write_control(header, IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = to_in_addr(source)});
  } else {
    write_control(header, IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{std::bit_cast<in6_addr>(source)});
  }
}

}  // namespace

UdpSocket::Batch::Batch() {
  for (std::size_t i = 0; i < batch_size; ++i) {
    Slot& slot = slots[i];
    slot.vector = {slot.bytes.data(), slot.bytes.size()};
    headers[i].msg_hdr = {.msg_name = &slot.peer,
                          .msg_iov = &slot.vector,
                          .msg_iovlen = 1,
                          .msg_control = slot.control.data()};
  }
}

UdpSocket::UdpSocket(Descriptor descriptor, const protocol::Address& bound)
    : descriptor_(std::move(descriptor)), bound_(bound), is_wildcard_(is_wildcard(bound)) {}

std::span<const UdpSocket::Arrival> UdpSocket::receive() {
  for (mmsghdr& header : std::span(incoming_.headers).first(received_)) {
    header.msg_hdr.msg_namelen = sizeof(Slot::peer);
    header.msg_hdr.msg_controllen = is_wildcard_ ? sizeof(Slot::control) : 0;
  }
  received_ = std::max(recvmmsg(descriptor(), incoming_.headers.data(), batch_size, 0, nullptr), 0);

  for (std::size_t i = 0; i < received_; ++i) {
    const mmsghdr& header = incoming_.headers[i];
    const Slot& slot = incoming_.slots[i];
    const protocol::Address local{read_packet_info(header.msg_hdr, bound_.ip), bound_.port};
    arrivals_[i] = {{from_socket_address(slot.peer), local}, {slot.bytes.data(), header.msg_len}};
    traffic_.bytes_in += header.msg_len;
  }
  traffic_.packets_in += received_;
  return {arrivals_.data(), received_};
}

void UdpSocket::send(const Route& route, protocol::ByteView datagram) {
  if (queued_ == batch_size) flush();
  msghdr& header = outgoing_.headers[queued_].msg_hdr;
  Slot& slot = outgoing_.slots[queued_++];
  std::ranges::copy(datagram, slot.bytes.begin());
  slot.vector.iov_len = datagram.size();
  header.msg_namelen = to_socket_address(route.remote, bound_.is_v4(), slot.peer);
  if (is_wildcard_) write_packet_info(header, route.local.ip, bound_.is_v4());
}

void UdpSocket::flush() {
  std::span<mmsghdr> rest = std::span(outgoing_.headers).first(std::exchange(queued_, 0));
  while (!rest.empty()) {
    const int sent = sendmmsg(descriptor(), rest.data(), rest.size(), 0);
    if (sent <= 0) {
      // The error is the first datagram's alone: one unreachable client must not cost the others.
      traffic_.count(Drop::send_failed);
      rest = rest.subspan(1);
      continue;
    }
    for (const mmsghdr& header : rest.first(sent)) traffic_.bytes_out += header.msg_len;
    traffic_.packets_out += sent;
    rest = rest.subspan(sent);
  }
}

void UdpSocket::add_to(Counters& counters) const {
  counters += traffic_;
  std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
  socklen_t size = sizeof memory;
  getsockopt(descriptor(), SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
  counters.count(Drop::kernel, memory[SK_MEMINFO_DROPS]);
}

}  // namespace seamless::server
