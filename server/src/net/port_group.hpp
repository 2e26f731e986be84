#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

#include <seamless/protocol/address.hpp>

namespace seamless::server {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

/// Sockets that share one port.
struct PortGroup {
  std::vector<Descriptor> sockets;
  /// With the port that was chosen, if any was asked for.
  protocol::Address address;
  /// The kernel gives each datagram to the socket that its steering byte numbers.
  bool is_steered = false;
  int receive_buffer_bytes = 0;
};

/// Which byte of a datagram picks its socket.
enum class Steering : std::uint8_t { none, by_connection_id, by_quic_id };

/// Throws std::system_error.
PortGroup bind_port_group(const protocol::Address& address, std::size_t count, Steering steering);

/// Throws std::runtime_error, which adds the remedy to a port's failure to bind.
[[noreturn]] void fail_to_listen(const std::system_error& error, const std::string& flag);

}  // namespace seamless::server
