#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/protocol/payload.hpp>

#include "connection/input_clock.hpp"

namespace seamless::client {

/// Takes one input a tick. It sends a change at once, and has it in every packet until the server
/// acknowledges it. Otherwise it only sends often enough for the last input to stand.
class InputSender {
 public:
  /// From the first snapshot, which has just come.
  InputSender(int tick_rate, bool wakes_when_due, sim::Tick snapshot_tick, protocol::Time now,
              protocol::Duration round_trip);

  // As in Connection.
  std::optional<sim::Tick> advance(protocol::Time now, const sim::PlayerInput& input);
  double clock(protocol::Time now) const;
  protocol::Time next_send() const;

  /// The packet, if one is due, with no acknowledgement filled in yet.
  std::optional<protocol::Input> poll(protocol::Time now, double loss);
  /// Returns the round trip, if this measured one.
  std::optional<protocol::Duration> receive(const protocol::InputReceipt& receipt,
                                            sim::Tick snapshot_tick, protocol::Time now);

  std::uint64_t taken() const { return taken_; }
  std::uint64_t changes() const { return changes_; }
  std::uint64_t missed() const { return missed_; }

 private:
  /// The packet that a tick was the newest of.
  struct Sent {
    std::optional<sim::Tick> tick;
    protocol::Time at;
  };

  protocol::Time keep_alive_at() const;
  /// From the oldest change that the server has not acknowledged.
  std::span<const sim::PlayerInput> news() const;
  bool has_packet_due(int spare_ticks) const;

  bool wakes_when_due_;
  sim::Tick input_lifetime_;
  InputClock clock_;
  sim::Tick newest_tick_;
  protocol::Time advanced_at_;
  /// The newest input that is acknowledged, and then those that are not, up to `newest_tick_`.
  std::vector<sim::PlayerInput> pending_ = std::vector<sim::PlayerInput>(1);
  int packets_since_change_ = 0;
  /// The two parts of the last packet's inputs.
  protocol::Bytes buttons_;
  protocol::Bytes extras_;
  sim::Tick newest_sent_tick_;
  protocol::Time sent_at_;
  std::uint64_t taken_ = 0;
  std::uint64_t changes_ = 0;
  std::uint64_t missed_ = 0;
  /// By tick modulo its size.
  std::vector<Sent> sent_ = std::vector<Sent>(128);
};

}  // namespace seamless::client
