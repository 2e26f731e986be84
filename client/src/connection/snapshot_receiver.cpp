#include "connection/snapshot_receiver.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <seamless/protocol/field_delta.hpp>

namespace seamless::client {
namespace {

const Snapshot no_snapshot;

}  // namespace

SnapshotReceiver::Verdict SnapshotReceiver::receive(const protocol::SnapshotPayload& payload,
                                                    protocol::Time now) {
  ++received_count_;
  const bool is_full_state = payload.baseline_age == 0;
  const sim::Tick tick = is_full_state ? protocol::widen(payload.tick, newest_tick_)
                                       : protocol::widen<std::uint16_t>(payload.tick, newest_tick_);
  if (static_cast<std::int64_t>(tick - newest_tick_) <= 0) return Verdict::overtaken;

  if (held_ == snapshots_.size()) snapshots_.emplace_back();
  const auto held_end = snapshots_.begin() + held_;
  const auto baseline = std::find_if(snapshots_.begin(), held_end, [&](const Snapshot& held) {
    return held.frame.tick == tick - payload.baseline_age;
  });
  if (!is_full_state && baseline == held_end) return Verdict::broken;

  Snapshot& snapshot = *held_end;
  snapshot.frame.tick = tick;
  if (!decode(payload, is_full_state ? no_snapshot : *baseline, snapshot)) return Verdict::broken;
  if (std::exchange(stage_, payload.stage) != payload.stage) fields_ = {};
  if (!protocol::apply_field_delta(payload.fields, fields_)) return Verdict::broken;

  ++held_;
  newest_tick_ = tick;
  newest_arrival_ = now;
  // The server's baseline never goes back.
  forget_older_than(is_full_state ? protocol::max_baseline_age : payload.baseline_age);
  return Verdict::decoded;
}

bool SnapshotReceiver::decode(const protocol::SnapshotPayload& payload, const Snapshot& baseline,
                              Snapshot& snapshot) const {
  snapshot.stage = payload.stage;
  snapshot.complete = payload.complete;
  snapshot.fields_complete = payload.fields_complete;
  snapshot.own_events = payload.own_events;
  snapshot.acknowledged_input = payload.receipt ? snapshot.frame.tick + payload.receipt->ahead : 0;
  snapshot.motor = baseline.motor;
  const auto entities = protocol::apply_motor_delta(payload.delta, snapshot.motor);
  return entities && decode_delta(baseline.frame, *entities, tick_rate_, snapshot.frame) &&
         static_cast<std::uint16_t>(checksum(snapshot.frame) ^
                                    protocol::checksum(snapshot.motor)) == payload.checksum;
}

void SnapshotReceiver::forget_older_than(sim::Tick age) {
  const auto held_end = snapshots_.begin() + held_;
  const auto kept = std::find_if(snapshots_.begin(), held_end, [&](const Snapshot& held) {
    return newest_tick_ - held.frame.tick <= age;
  });
  held_ = held_end - kept;
  std::rotate(snapshots_.begin(), kept, held_end);
}

void SnapshotReceiver::acknowledge(protocol::Input& input, protocol::Time now) const {
  input.snapshot_tick = static_cast<std::uint32_t>(newest_tick_);
  input.snapshot_hold_ms = protocol::to_hold_ms(now - newest_arrival_);
  input.snapshots_received = received_count_;
}

}  // namespace seamless::client
