#include "net/port_group.hpp"

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <linux/filter.h>
#include <sys/socket.h>
#include <unistd.h>

#include <seamless/protocol/secure_channel.hpp>

#include "net/socket_address.hpp"

namespace seamless::server {
namespace {

using protocol::Address;

/// About a tenth of a second of a full shard's packets.
constexpr int wanted_buffer_bytes = 4 << 20;

[[noreturn]] void fail_to_bind(const Address& address) {
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          "cannot listen on UDP " + to_string(address));
}

bool set_option(const Descriptor& socket, int level, int name, int value) {
  return setsockopt(socket.get(), level, name, &value, sizeof value) == 0;
}

Descriptor open_socket(const Address& address, bool shares_port) {
  const bool is_v4 = address.is_v4();
  Descriptor socket(
      ::socket(is_v4 ? AF_INET : AF_INET6, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (socket.get() < 0) fail_to_bind(address);

  set_option(socket, SOL_SOCKET, SO_REUSEPORT, shares_port ? 1 : 0);
  if (!is_v4) set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  // Datagrams are small enough for any path. If none may be fragmented, the kernel need not hash
  // an id for each, and a forged ICMP message cannot shrink them.
  set_option(socket, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_PROBE);
  if (is_wildcard(address)) {
    set_option(socket, is_v4 ? IPPROTO_IP : IPPROTO_IPV6, is_v4 ? IP_PKTINFO : IPV6_RECVPKTINFO, 1);
  }
  // Forcing takes a privilege. Without it, net.core.rmem_max and wmem_max cap the size.
  for (const auto& [forced, capped] :
       {std::pair(SO_RCVBUFFORCE, SO_RCVBUF), std::pair(SO_SNDBUFFORCE, SO_SNDBUF)}) {
    if (!set_option(socket, SOL_SOCKET, forced, wanted_buffer_bytes)) {
      set_option(socket, SOL_SOCKET, capped, wanted_buffer_bytes);
    }
  }

  sockaddr_in6 storage{};
  const socklen_t size = to_socket_address(address, is_v4, storage);
  if (bind(socket.get(), reinterpret_cast<sockaddr*>(&storage), size) != 0) fail_to_bind(address);
  return socket;
}

/// A group would quietly merge with another server's, so a lone socket tries the port first.
Address claim_port(const Address& address) {
  const Descriptor probe = open_socket(address, false);
  sockaddr_in6 storage{};
  socklen_t size = sizeof storage;
  getsockname(probe.get(), reinterpret_cast<sockaddr*>(&storage), &size);
  return from_socket_address(storage);
}

std::vector<sock_filter> steering_program(Steering steering, std::uint32_t sockets) {
  if (steering == Steering::by_connection_id) {
    return {BPF_STMT(BPF_LD | BPF_B | BPF_ABS, protocol::steering_byte_offset),
            BPF_STMT(BPF_RET | BPF_A, 0)};
  }
  // The id is at byte 6 of QUIC's long header, and at byte 1 of its short one. A client makes up
  // its first id, which spreads clients evenly.
  return {BPF_STMT(BPF_LD | BPF_B | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, 0x80, 0, 2),
          BPF_STMT(BPF_LD | BPF_B | BPF_ABS, 6), BPF_STMT(BPF_JMP | BPF_JA, 1),
          BPF_STMT(BPF_LD | BPF_B | BPF_ABS, 1), BPF_STMT(BPF_ALU | BPF_MOD | BPF_K, sockets),
          BPF_STMT(BPF_RET | BPF_A, 0)};
}

/// Sockets are numbered in the order in which they were bound.
bool attach_steering(const Descriptor& socket, std::vector<sock_filter> instructions) {
  const sock_fprog program{static_cast<unsigned short>(instructions.size()), instructions.data()};
  return setsockopt(socket.get(), SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &program, sizeof program) ==
         0;
}

}  // namespace

void fail_to_listen(const std::system_error& error, const std::string& flag) {
  std::string remedy = "choose another address with " + flag;
  if (error.code().value() == EADDRINUSE)
    remedy = "stop the program that has the port, or " + remedy;
  if (error.code().value() == EACCES) remedy = "choose a port above 1023 with " + flag;
  throw std::runtime_error(error.what() + ("; " + remedy));
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

PortGroup bind_port_group(const Address& address, std::size_t count, Steering steering) {
  PortGroup group{.address = claim_port(address)};
  for (std::size_t i = 0; i < count; ++i) group.sockets.push_back(open_socket(group.address, true));
  group.is_steered = steering != Steering::none &&
                     attach_steering(group.sockets.front(), steering_program(steering, count));
  socklen_t size = sizeof group.receive_buffer_bytes;
  getsockopt(group.sockets.back().get(), SOL_SOCKET, SO_RCVBUF, &group.receive_buffer_bytes, &size);
  return group;
}

}  // namespace seamless::server
