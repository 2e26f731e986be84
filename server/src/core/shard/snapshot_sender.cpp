#include "core/shard/snapshot_sender.hpp"

#include <algorithm>
#include <utility>

#include <seamless/protocol/field_delta.hpp>

namespace seamless::server {
namespace {

constexpr std::size_t max_unacknowledged = 64;
/// Fields get what the bodies leave, and one part in this many even in a crowd.
constexpr std::size_t field_share_divisor = 4;

/// A delta against nothing is full state.
const View no_view;

}  // namespace

SnapshotSender::SnapshotSender(sim::PlayerId own, protocol::Time now,
                               const protocol::Dialect& dialect, std::size_t datagram_bytes)
    : dialect_(dialect),
      own_(own),
      budget_bytes_(protocol::content_bytes_in(datagram_bytes) - protocol::max_motor_delta_bytes),
      interest_(own),
      link_(now) {}

std::optional<protocol::SnapshotPayload> SnapshotSender::make(SnapshotSource& source,
                                                              protocol::Time now,
                                                              protocol::Bytes& scratch) {
  if (!link_.takes_snapshot(now)) return std::nullopt;
  const sim::Tick tick = source.world().tick();
  if (tick - baseline_.tick > protocol::max_baseline_age) {
    baseline_.view.reset();
    baseline_.motor = {};
  }
  const View& baseline = baseline_.view ? *baseline_.view : no_view;

  const std::size_t budget_bytes = budget_bytes_;
  const protocol::FrameCodec& codec = dialect_.frames;
  Interest::Choice choice{interest_.visible(source)};
  protocol::ByteView entities = source.delta(baseline, *choice.view, codec);

  const sim::FieldTable& table = source.world().fields();
  std::uint64_t fields_revision = table.revision();
  protocol::ByteView fields;
  if (dialect_.has_fields && fields_revision != baseline_.fields_revision) {
    const std::size_t spare = budget_bytes - std::min(entities.size(), budget_bytes);
    fields_revision = protocol::encode_field_delta(
        table, baseline_.fields_revision, own_, std::max(spare, budget_bytes / field_share_divisor),
        source.field_scratch());
    fields = source.field_scratch();
  }
  if (entities.size() + fields.size() > budget_bytes) {
    choice = interest_.ration(source, baseline, *choice.view, budget_bytes - fields.size(), codec);
    entities = source.delta(baseline, *choice.view, codec);
  }

  const sim::Thing* own = source.world().find(own_);
  const sim::Motor motor = own != nullptr ? own->motor : sim::Motor{};
  protocol::encode_motor_delta(baseline_.motor, motor, scratch);
  scratch.insert(scratch.end(), entities.begin(), entities.end());

  const protocol::SnapshotPayload payload{
      .tick = static_cast<std::uint32_t>(tick),
      .checksum = choice.view->checksum(codec) ^ protocol::checksum(motor),
      .baseline_age = static_cast<std::uint8_t>(baseline_.view ? tick - baseline_.tick : 0),
      .complete = choice.complete,
      .delta = scratch,
      .fields = fields,
      .fields_complete = fields_revision == table.revision()};
  if (unacknowledged_.size() == max_unacknowledged) unacknowledged_.erase(unacknowledged_.begin());
  unacknowledged_.push_back(
      {tick, std::move(choice.view), motor, now, ++sent_count_, fields_revision});
  return payload;
}

void SnapshotSender::forget_fields() {
  baseline_.fields_revision = 0;
  for (Sent& sent : unacknowledged_) sent.fields_revision = 0;
}

void SnapshotSender::receive(const protocol::Input& input, protocol::Time now) {
  interest_.watch(input.watched_body);
  if (!acknowledgement_ ||
      static_cast<std::int32_t>(input.snapshot_tick - acknowledgement_->tick) > 0) {
    acknowledgement_ = {input.snapshot_tick, input.snapshot_hold_ms, input.snapshots_received, now};
  }
}

std::optional<protocol::Duration> SnapshotSender::advance_baseline() {
  if (!acknowledgement_) return std::nullopt;
  const Acknowledgement word = *std::exchange(acknowledgement_, std::nullopt);
  const auto acknowledged = std::ranges::find_if(unacknowledged_, [&](const Sent& sent) {
    return static_cast<std::uint32_t>(sent.tick) == word.tick;
  });
  if (acknowledged == unacknowledged_.end()) return std::nullopt;

  if (baseline_.view) {
    link_.sample_delivery(static_cast<std::uint8_t>(acknowledged->number - baseline_.number),
                          static_cast<std::uint8_t>(word.received_count - received_count_));
  }
  received_count_ = word.received_count;
  baseline_ = std::move(*acknowledged);
  unacknowledged_.erase(unacknowledged_.begin(), acknowledged + 1);

  if (word.hold_ms == protocol::unknown_hold) return std::nullopt;
  const protocol::Duration round_trip =
      std::max(word.arrival - baseline_.at - std::chrono::milliseconds(word.hold_ms), {});
  link_.sample_round_trip(round_trip);
  return round_trip;
}

}  // namespace seamless::server
