#include "connection/input_sender.hpp"

#include <algorithm>

#include <seamless/protocol/input_extras.hpp>

#include "sim/core/input.hpp"

namespace seamless::client {
namespace {

using protocol::Duration;
using protocol::Time;

/// After a longer pause, the inputs would be of no use to anyone.
constexpr std::chrono::milliseconds max_backlog(250);
/// While the clock waits for the server, snapshots still need acknowledging.
constexpr std::chrono::milliseconds keep_alive_slack(50);

}  // namespace

InputSender::InputSender(int tick_rate, int input_rate, sim::Tick snapshot_tick, Time now,
                         Duration round_trip)
    : ticks_per_packet_(std::max(tick_rate / std::clamp(input_rate, 5, tick_rate), 1)),
      clock_(tick_rate, ticks_per_packet_, snapshot_tick, now - round_trip),
      newest_tick_(clock_.tick(now)),
      newest_sent_tick_(newest_tick_),
      sent_at_(now) {}

std::optional<sim::Tick> InputSender::advance(Time now, const sim::PlayerInput& input) {
  const Duration overdue = now - clock_.due(newest_tick_ + 1);
  if (overdue < Duration::zero()) return std::nullopt;
  if (overdue > max_backlog) {
    const sim::Tick last_skipped = clock_.tick(now) - 1;
    // The server counts these as missed, so they belong in the total.
    taken_ += last_skipped - newest_tick_;
    newest_tick_ = last_skipped;
    pending_.clear();
  }
  if (pending_.size() == protocol::max_inputs_per_packet) pending_.erase(pending_.begin());
  pending_.push_back(input);
  ++taken_;
  return ++newest_tick_;
}

double InputSender::clock(Time now) const {
  return std::max(clock_.read(now), static_cast<double>(newest_tick_));
}

Time InputSender::keep_alive_at() const {
  return sent_at_ + clock_.span(ticks_per_packet_) + keep_alive_slack;
}

Time InputSender::next_send() const {
  return std::min(clock_.due(newest_sent_tick_ + ticks_per_packet_), keep_alive_at());
}

std::optional<protocol::Input> InputSender::poll(Time now, double loss) {
  const bool is_filled = newest_tick_ >= newest_sent_tick_ + ticks_per_packet_;
  std::optional<protocol::Input> input;
  if (is_filled || now >= keep_alive_at()) {
    // Of a tick that leads two packets, nobody can tell which one the server timed.
    const bool is_repeat = newest_tick_ == newest_sent_tick_;
    sent_[newest_tick_ % sent_.size()] =
        is_repeat ? Sent{} : Sent{newest_tick_, clock_.due(newest_tick_), now};
    newest_sent_tick_ = newest_tick_;
    sent_at_ = now;
    buttons_.resize(pending_.size());
    std::ranges::transform(pending_, buttons_.begin(), sim::low_buttons);
    protocol::encode_extras(pending_, extras_);
    input = {.newest_tick = static_cast<std::uint32_t>(newest_tick_),
             .buttons = buttons_,
             .extras = extras_};
  }
  clock_.steer(now, loss);
  return input;
}

std::optional<Duration> InputSender::receive(const protocol::InputReceipt& receipt,
                                             sim::Tick snapshot_tick, Time now) {
  missed_ += static_cast<std::uint8_t>(receipt.missed - missed_);
  const sim::Tick acknowledged = snapshot_tick + receipt.ahead;
  if (const sim::Tick unknown = newest_tick_ - acknowledged; unknown < pending_.size()) {
    pending_.erase(pending_.begin(), pending_.end() - unknown);
  }

  Sent& sent = sent_[acknowledged % sent_.size()];
  if (sent.tick != acknowledged || receipt.hold_ms == protocol::unknown_hold) return std::nullopt;
  sent.tick.reset();
  const std::chrono::milliseconds hold(receipt.hold_ms);
  const Duration came_early_by = clock_.span(receipt.ahead) + hold;
  clock_.sample(acknowledged, sent.due + came_early_by);
  return now - sent.at - hold;
}

}  // namespace seamless::client
