// What a load test is asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <seamless/client/internal/faulty_link.hpp>
#include <seamless/protocol/address.hpp>
#include <seamless/protocol/ticket.hpp>
#include <seamless/sim/types.hpp>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {

/// How many bots there are over time, in seconds from the start of the warm-up.
struct Profile {
  int bots = 0;
  /// The number rises evenly from none to `bots` over this long.
  double ramp_s = 0;
  /// Extra bots that come and go together.
  int spike_bots = 0;
  double spike_at_s = 0;
  double spike_for_s = 10;
  /// Bots that go each second, and are replaced.
  double churn_per_s = 0;
  /// The share of those that go without a word.
  double vanish_share = 0.5;
  /// The default stays within a server's default handshake budget.
  double joins_per_s = 800;

  int bots_at(double elapsed_s) const {
    const int base = elapsed_s < ramp_s ? static_cast<int>(bots * elapsed_s / ramp_s) : bots;
    const bool spiking = elapsed_s >= spike_at_s && elapsed_s < spike_at_s + spike_for_s;
    return base + (spiking ? spike_bots : 0);
  }
  int most_bots() const { return bots + spike_bots; }
};

struct Admin {
  protocol::Address address;
  std::string token;
};

struct Plan {
  protocol::Address server;
  std::string transport = "udp";
  /// Unless the transport is UDP.
  WebDetails web;
  /// If bots ask it for their seats, in parties of this size.
  std::optional<http::Url> lobby;
  std::size_t party = 1;
  /// Where the server's own figures come from.
  std::optional<Admin> admin;
  /// None for an open server.
  std::optional<protocol::TicketKey> ticket_key;
  /// The server as tickets have to name it.
  std::string advertised_address;

  Profile profile;
  double warmup_s = 2;
  double duration_s = 0;
  double connect_timeout_s = 10;
  /// A longer time without a snapshot is a silence, which fails the test.
  double max_gap_s = 2;
  int threads = 1;
  std::uint64_t seed = 1;

  std::string game;
  std::string level;
  std::string room;
  std::string behaviour = "wander";
  /// For wandering bots, to use a game's abilities.
  sim::Buttons extra_buttons = 0;
  int predicting_bots = 0;
  client::LinkFaults faults;
  double junk_per_s = 0;
};

}  // namespace seamless::loadtest
