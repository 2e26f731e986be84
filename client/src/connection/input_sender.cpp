#include "connection/input_sender.hpp"

#include <algorithm>
#include <utility>

#include <seamless/protocol/input_extras.hpp>

#include "sim/core/input.hpp"

namespace seamless::client {
namespace {

using protocol::Duration;
using protocol::Time;

/// After a longer pause, the inputs would be of no use to anyone.
constexpr std::chrono::milliseconds max_backlog(250);
/// While the clock waits for the server, snapshots still need acknowledging.
constexpr std::chrono::milliseconds keep_alive_interval(150);
constexpr std::chrono::seconds time_to_show_loss(2);

/// For how many ticks a change has to be early, so that one of its copies nearly always comes in
/// time.
int spare_ticks_for(double loss) {
  constexpr double tolerated_misses = 0.003;
  constexpr int most = 6;
  int spare = 0;
  for (double misses = loss; misses > tolerated_misses && spare < most; misses *= loss) ++spare;
  return spare;
}

}  // namespace

InputSender::InputSender(int tick_rate, bool wakes_when_due, sim::Tick snapshot_tick, Time now,
                         Duration round_trip)
    : wakes_when_due_(wakes_when_due),
      input_lifetime_(protocol::input_lifetime(tick_rate)),
      clock_(tick_rate, snapshot_tick, now - round_trip),
      newest_tick_(clock_.tick(now)),
      advanced_at_(now),
      newest_sent_tick_(newest_tick_),
      sent_at_(now) {}

std::optional<sim::Tick> InputSender::advance(Time now, const sim::PlayerInput& input) {
  const Duration overdue = now - clock_.due(newest_tick_ + 1);
  const Duration frame = now - std::exchange(advanced_at_, now);
  if (overdue < Duration::zero()) return std::nullopt;
  // The next input may fall due just after a frame, wherever in its frame this one did.
  if (frame > Duration::zero()) clock_.sample_wait(wakes_when_due_ ? overdue : frame);
  if (overdue > max_backlog) {
    const sim::Tick last_skipped = clock_.tick(now) - 1;
    // The server counts these as missed, so they belong in the total.
    taken_ += last_skipped - newest_tick_;
    newest_tick_ = last_skipped;
    pending_.erase(pending_.begin(), pending_.end() - 1);
  }
  if (input != pending_.back()) {
    ++changes_;
    packets_since_change_ = 0;
  }
  if (pending_.size() > protocol::max_inputs_per_packet) pending_.erase(pending_.begin());
  pending_.push_back(input);
  ++taken_;
  return ++newest_tick_;
}

double InputSender::clock(Time now) const {
  return std::max(clock_.read(now), static_cast<double>(newest_tick_));
}

Time InputSender::keep_alive_at() const { return sent_at_ + keep_alive_interval; }

Time InputSender::next_send() const {
  return std::min(clock_.due(newest_tick_ + 1), keep_alive_at());
}

std::span<const sim::PlayerInput> InputSender::news() const {
  const auto is_changed = [this](const sim::PlayerInput& input) { return input != pending_[0]; };
  return {std::ranges::find_if(pending_, is_changed), pending_.end()};
}

bool InputSender::has_packet_due(int spare_ticks) const {
  if (newest_tick_ == newest_sent_tick_) return false;
  // The last copy is too late for its tick, but far sooner than the next packet would be.
  if (packets_since_change_ < spare_ticks + 2 && !news().empty()) return true;
  // On the same ticks as the others in the room, who then share their baselines.
  const sim::Tick interval = std::max<sim::Tick>(input_lifetime_ / (spare_ticks + 3), 1);
  return newest_tick_ / interval != newest_sent_tick_ / interval;
}

std::optional<protocol::Input> InputSender::poll(Time now, double loss) {
  const bool is_new_link = clock_.span(static_cast<std::int64_t>(taken_)) < time_to_show_loss;
  const int spare_ticks = std::max(spare_ticks_for(loss), is_new_link ? 1 : 0);
  clock_.steer(now, spare_ticks);
  if (!has_packet_due(spare_ticks) && now < keep_alive_at()) return std::nullopt;

  // Of a tick that leads two packets, nobody can tell which one the server timed.
  const bool is_repeat = newest_tick_ == newest_sent_tick_;
  sent_[newest_tick_ % sent_.size()] = is_repeat ? Sent{} : Sent{newest_tick_, now};
  newest_sent_tick_ = newest_tick_;
  sent_at_ = now;
  ++packets_since_change_;
  const auto inputs = std::span(pending_).last(std::max<std::size_t>(news().size(), 1));
  buttons_.resize(inputs.size());
  std::ranges::transform(inputs, buttons_.begin(), sim::low_buttons);
  protocol::encode_extras(inputs, extras_);
  return protocol::Input{.newest_tick = static_cast<std::uint32_t>(newest_tick_),
                         .buttons = buttons_,
                         .extras = extras_};
}

std::optional<Duration> InputSender::receive(const protocol::InputReceipt& receipt,
                                             sim::Tick snapshot_tick, Time now) {
  missed_ += static_cast<std::uint8_t>(receipt.missed - missed_);
  const sim::Tick acknowledged = snapshot_tick + receipt.ahead;
  if (const sim::Tick unknown = newest_tick_ - acknowledged; unknown < pending_.size()) {
    pending_.erase(pending_.begin(), pending_.end() - unknown - 1);
  }

  Sent& sent = sent_[acknowledged % sent_.size()];
  if (sent.tick != acknowledged || receipt.hold_ms == protocol::unknown_hold) return std::nullopt;
  sent.tick.reset();
  const std::chrono::milliseconds hold(receipt.hold_ms);
  const Duration came_early_by = clock_.span(receipt.ahead) + hold;
  clock_.sample(acknowledged, sent.at + came_early_by);
  return now - sent.at - hold;
}

}  // namespace seamless::client
