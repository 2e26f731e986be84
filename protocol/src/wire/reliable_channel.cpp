#include <algorithm>
#include <utility>

#include <seamless/protocol/reliable_channel.hpp>

#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

using Length = std::uint32_t;

constexpr int max_backoff = 3;
constexpr std::chrono::seconds idle_after(1);

/// Removes the first `size` bytes, and gives the memory back once none are left.
void drop_front(Bytes& bytes, std::size_t size) {
  bytes.erase(bytes.begin(), bytes.begin() + size);
  if (bytes.empty()) bytes = Bytes();
}

}  // namespace

ReliableChannel::ReliableChannel(std::uint64_t first_sequence,
                                 std::size_t max_incoming_message_bytes, std::size_t datagram_bytes)
    : oldest_in_flight_(first_sequence),
      next_expected_(first_sequence),
      max_incoming_message_bytes_(max_incoming_message_bytes),
      segment_bytes_(content_bytes_in(datagram_bytes)) {}

ReliableChannel::State ReliableChannel::state() const {
  State state{oldest_in_flight_, {}, unsent_, next_expected_, arrived_, unread_};
  for (const Outgoing& outgoing : in_flight_) state.in_flight.push_back(outgoing.data);
  return state;
}

void ReliableChannel::go_on_from(State state, Time now) {
  oldest_in_flight_ = state.oldest_in_flight;
  in_flight_.clear();
  in_flight_bytes_ = 0;
  for (Bytes& data : state.in_flight) {
    in_flight_bytes_ += data.size();
    in_flight_.push_back({.data = std::move(data), .is_inherited = true});
  }
  on_the_way_bytes_ = in_flight_bytes_;
  unsent_ = std::move(state.unsent);
  written_bytes_ = queued_bytes();
  congestion_ = {};
  last_arrival_at_ = {};
  progressed_at_ = now;

  next_expected_ = state.next_expected;
  arrived_ = std::move(state.arrived);
  unread_ = std::move(state.unread);
  acknowledgement_due_ = true;
}

bool ReliableChannel::send(ByteView message) {
  if (queued_bytes() + sizeof(Length) + message.size() > max_queued_bytes) return false;
  put(unsent_, static_cast<Length>(message.size()));
  append(unsent_, message);
  written_bytes_ += sizeof(Length) + message.size();
  return true;
}

std::optional<Segment> ReliableChannel::poll(Time now, Duration resend_timeout) {
  Outgoing* outgoing = due_again(now, resend_timeout);
  if (outgoing == nullptr) outgoing = cut_segment(now);
  if (outgoing == nullptr && !acknowledgement_due_) return std::nullopt;

  acknowledgement_due_ = false;
  Segment segment{.next_expected = static_cast<std::uint16_t>(next_expected_)};
  for (const auto& [sequence, data] : arrived_) {
    segment.held |= std::uint64_t{1} << (sequence - next_expected_);
  }
  if (outgoing != nullptr) {
    outgoing->sent_at = now;
    outgoing->resend_at = now + resend_timeout * outgoing->backoff;
    segment.sequence = oldest_in_flight_ + (outgoing - in_flight_.data());
    segment.data = outgoing->data;
  }
  return segment;
}

ReliableChannel::Outgoing* ReliableChannel::due_again(Time now, Duration resend_timeout) {
  // While older segments keep arriving, a later one is more likely queued behind them than lost.
  const bool is_flowing = now - last_arrival_at_ < resend_timeout / 2;
  // The oldest goes again even if it has arrived: the word that it was read may have been lost.
  const auto due = std::ranges::find_if(in_flight_, [&](const Outgoing& outgoing) {
    if (is_flowing && outgoing.sent_at >= newest_arrival_sent_at_) return false;
    return outgoing.resend_at <= now && (!outgoing.arrived || &outgoing == in_flight_.data());
  });
  if (due == in_flight_.end()) return nullptr;
  due->is_resent = true;
  if (std::exchange(due->is_inherited, false)) return &*due;
  if (!due->arrived) congestion_.on_loss(resend_timeout, now);
  // While others get through, this was plain loss, and waiting longer would only stall the stream.
  const bool others_arrive = last_arrival_at_ > due->sent_at;
  due->backoff = others_arrive ? 1 : std::min(due->backoff + 1, max_backoff);
  return &*due;
}

ReliableChannel::Outgoing* ReliableChannel::cut_segment(Time now) {
  if (unsent_.empty() || in_flight_.size() == window_segments ||
      on_the_way_bytes_ >= congestion_.bytes()) {
    return nullptr;
  }
  if (in_flight_.empty()) {
    progressed_at_ = now;
    if (now - last_arrival_at_ > idle_after) congestion_.on_idle();
  }
  const std::size_t size = std::min(unsent_.size(), segment_bytes_);
  in_flight_.push_back({.data = {unsent_.begin(), unsent_.begin() + size}});
  in_flight_bytes_ += size;
  on_the_way_bytes_ += size;
  drop_front(unsent_, size);
  return &in_flight_.back();
}

void ReliableChannel::receive(const Segment& segment, Time now) {
  acknowledge(segment, now);
  if (segment.data.empty()) return;
  acknowledgement_due_ = true;
  const std::uint64_t sequence = widen(segment.sequence, next_expected_);
  if (sequence - next_expected_ < window_segments) {
    arrived_.try_emplace(sequence, segment.data.begin(), segment.data.end());
  }
}

void ReliableChannel::acknowledge(const Segment& segment, Time now) {
  const std::uint64_t read = widen(segment.next_expected, oldest_in_flight_) - oldest_in_flight_;
  if (read > in_flight_.size()) return;  // Overtaken by a newer one, or made up.

  note_arrivals(read, segment.held, now);
  for (std::size_t i = 0; i < read; ++i) {
    in_flight_bytes_ -= in_flight_[i].data.size();
    progressed_at_ = now;
  }
  in_flight_.erase(in_flight_.begin(), in_flight_.begin() + read);
  oldest_in_flight_ += read;
}

void ReliableChannel::note_arrivals(std::size_t read, std::uint64_t held, Time now) {
  const Outgoing* newest = nullptr;
  for (std::size_t i = 0; i < in_flight_.size(); ++i) {
    Outgoing& outgoing = in_flight_[i];
    if (outgoing.arrived || (i >= read && ((held >> (i - read)) & 1U) == 0)) continue;
    outgoing.arrived = true;
    on_the_way_bytes_ -= outgoing.data.size();
    last_arrival_at_ = now;
    congestion_.on_arrival(outgoing.data.size(), !unsent_.empty(), now);
    // Of a segment that went twice, nobody can say which copy arrived.
    if (!outgoing.is_resent) newest = &outgoing;
  }
  if (newest == nullptr) return;
  newest_arrival_sent_at_ = std::max(newest_arrival_sent_at_, newest->sent_at);
  congestion_.on_round_trip(now - newest->sent_at, now);
}

std::optional<Bytes> ReliableChannel::next_message() {
  while (!broken_) {
    if (auto message = take_whole_message()) return message;
    const auto next = arrived_.find(next_expected_);
    if (next == arrived_.end()) break;
    append(unread_, next->second);
    arrived_.erase(next);
    ++next_expected_;
    acknowledgement_due_ = true;
  }
  return std::nullopt;
}

std::optional<Bytes> ReliableChannel::take_whole_message() {
  ByteReader reader(unread_);
  const auto length = reader.get<Length>();
  broken_ = length > max_incoming_message_bytes_;
  const ByteView content = reader.take(length);
  if (broken_ || reader.failed()) return std::nullopt;
  Bytes message(content.begin(), content.end());
  drop_front(unread_, sizeof length + length);
  return message;
}

Duration ReliableChannel::stalled_for(Time now) const {
  return in_flight_.empty() ? Duration::zero() : now - progressed_at_;
}

}  // namespace seamless::protocol
