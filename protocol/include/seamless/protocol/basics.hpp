#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace seamless::protocol {

/// The version that this release speaks, and the oldest that it still serves.
constexpr std::uint16_t protocol_version = 2;
constexpr std::uint16_t oldest_protocol_version = 1;

/// Callers pass the time in. Nothing below the shells reads a clock.
using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::nanoseconds;

constexpr double to_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}
constexpr Duration from_seconds(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using Key = std::array<std::uint8_t, 32>;

/// Fits the smallest IPv6 MTU with room to spare for a tunnel.
constexpr std::size_t max_datagram_bytes = 1200;
/// A session may ask for smaller datagrams, down to this.
constexpr std::size_t least_datagram_limit = 1000;
/// Leaves space in a QUIC packet of 1,200 bytes for its framing, and every browser will send it.
constexpr std::size_t webtransport_datagram_bytes = 1024;

struct Datagram {
  std::size_t size = 0;
  std::array<std::uint8_t, max_datagram_bytes> data;

  ByteView bytes() const { return {data.data(), size}; }
};

/// The wire carries only the low bits of ticks and counters. This is the number with those low
/// bits that lies nearest to `near`.
template <typename Low>
constexpr std::uint64_t widen(Low low, std::uint64_t near) {
  return near + static_cast<std::make_signed_t<Low>>(static_cast<Low>(low - near));
}

/// Lets `std::visit` take one lambda for each alternative.
template <typename... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <typename... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

/// Fills `bytes` from the operating system's secure generator.
void fill_random(std::span<std::uint8_t> bytes);

template <typename Plain>
Plain random_bytes() {
  std::array<std::uint8_t, sizeof(Plain)> bytes{};
  fill_random(bytes);
  return std::bit_cast<Plain>(bytes);
}

}  // namespace seamless::protocol
