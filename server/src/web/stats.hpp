#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/stats.hpp"

namespace seamless::server::web {

/// Why a connection was turned away, or closed.
enum class Refusal : std::uint8_t {
  origin,
  address,
  handshake_budget,
  full,
  overloaded,
  flood,
  idle
};
constexpr std::size_t refusal_count = static_cast<std::size_t>(Refusal::idle) + 1;

constexpr std::string_view name(Refusal refusal) {
  constexpr std::array<std::string_view, refusal_count> names{
      "origin", "address", "handshake_budget", "full", "overloaded", "flood", "idle"};
  return names[static_cast<std::size_t>(refusal)];
}

struct Stats {
  /// The game's own datagrams, and their drops. By `Transport`, as is the next.
  std::array<Counters, transports.size()> traffic;
  std::array<std::size_t, transports.size()> connections{};
  std::array<std::uint64_t, refusal_count> refusals{};
  /// For each thread, the share of about the last second that it was busy.
  std::vector<double> loads;
};

}  // namespace seamless::server::web
