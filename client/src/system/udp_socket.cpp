#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <seamless/client/internal/udp_socket.hpp>

#include "system/sockets.hpp"

namespace seamless::client {
namespace {

/// Where an IPv4 address lies in its mapped form.
constexpr std::size_t v4_offset = 12;

struct HostAndPort {
  std::string host;
  std::uint16_t port = default_port;
};

HostAndPort split(std::string_view server) {
  HostAndPort parts;
  std::string_view host = server;
  bool well_formed = true;
  const std::size_t colon = server.rfind(':');
  if (colon != std::string_view::npos && !server.ends_with(']')) {
    host = server.substr(0, colon);
    const char* end = server.data() + server.size();
    const auto parsed = std::from_chars(server.data() + colon + 1, end, parts.port);
    well_formed = parsed.ec == std::errc{} && parsed.ptr == end && parts.port != 0;
  }
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (!well_formed || host.empty() || (!bracketed && host.find(':') != std::string_view::npos)) {
    throw std::invalid_argument("\"" + std::string(server) +
                                "\" is not a server's address: write host:port or [IPv6]:port");
  }
  parts.host = host;
  return parts;
}

protocol::Ip ip_of(const addrinfo& entry) {
  protocol::Ip ip{};
  if (entry.ai_family == AF_INET6) {
    std::memcpy(ip.data(), &reinterpret_cast<sockaddr_in6*>(entry.ai_addr)->sin6_addr, ip.size());
  } else {
    ip[v4_offset - 2] = ip[v4_offset - 1] = 0xFF;
    std::memcpy(&ip[v4_offset], &reinterpret_cast<sockaddr_in*>(entry.ai_addr)->sin_addr,
                sizeof(in_addr));
  }
  return ip;
}

bool connect_to(int descriptor, const protocol::Address& peer) {
  if (peer.is_v4()) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(peer.port)};
    std::memcpy(&address.sin_addr, &peer.ip[v4_offset], sizeof(in_addr));
    return connect(descriptor, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
  }
  sockaddr_in6 address{.sin6_family = AF_INET6, .sin6_port = htons(peer.port)};
  std::memcpy(&address.sin6_addr, peer.ip.data(), peer.ip.size());
  return connect(descriptor, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

std::vector<protocol::Address> resolve(std::string_view server) {
  const HostAndPort parts = split(server);
  sockets::start();
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(parts.host.c_str(), nullptr, &hints, &first); error != 0) {
    throw std::runtime_error("Cannot find the server " + parts.host + ": " +
                             sockets::lookup_error_text(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, freeaddrinfo);
  std::vector<protocol::Address> addresses;
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    addresses.push_back({ip_of(*entry), parts.port});
  }
  // A server binds IPv4 unless told otherwise, while "localhost" often lists ::1 first.
  std::stable_partition(addresses.begin(), addresses.end(),
                        [](const protocol::Address& address) { return address.is_v4(); });
  return addresses;
}

void check_server_name(std::string_view server) { split(server); }

UdpSocket::UdpSocket(const protocol::Address& peer) {
  sockets::start();
  descriptor_ = sockets::open(peer.is_v4() ? AF_INET : AF_INET6);
  if (descriptor_ >= 0 && connect_to(descriptor_, peer)) return;
  const std::error_code error = sockets::last_error();
  if (descriptor_ >= 0) sockets::close(descriptor_);
  throw std::system_error(error, "Cannot open a socket to " + protocol::to_string(peer));
}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)) {}

UdpSocket& UdpSocket::operator=(UdpSocket&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

UdpSocket::~UdpSocket() {
  if (descriptor_ >= 0) sockets::close(descriptor_);
}

bool UdpSocket::send(protocol::ByteView datagram) const {
  const auto* bytes = reinterpret_cast<const char*>(datagram.data());
  return ::send(descriptor_, bytes, datagram.size(), 0) >= 0;
}

bool UdpSocket::receive(protocol::Datagram& datagram) const {
  const std::optional<std::size_t> size = sockets::receive(
      descriptor_, {reinterpret_cast<char*>(datagram.data.data()), datagram.data.size()});
  if (size) datagram.size = *size;
  return size.has_value();
}

}  // namespace seamless::client
