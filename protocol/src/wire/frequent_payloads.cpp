#include "wire/frequent_payloads.hpp"

#include "wire/byte_io.hpp"
#include "wire/flat_payload.hpp"

namespace seamless::protocol {
namespace {

constexpr unsigned own_events_shift = 4;
static_assert(own_events_modulus << own_events_shift == 0x10000);

template <Plain Value>
void append_value(Plaintext& plaintext, const Value& value) {
  append(plaintext, {reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

std::uint16_t flags_of(const SnapshotPayload& snapshot) {
  return (snapshot.complete ? snapshot_flag::complete : 0) |
         (snapshot.receipt ? snapshot_flag::receipt : 0) |
         (snapshot.fields_complete ? 0 : snapshot_flag::more_fields) |
         (snapshot.fields.empty() ? 0 : snapshot_flag::fields) |
         snapshot.own_events << own_events_shift;
}

}  // namespace

wire::InputHeader header_of(const Input& input) {
  return {input.newest_tick, input.snapshot_tick, input.snapshot_hold_ms, input.snapshots_received,
          input.watched_body};
}

std::optional<Payload> input_from(const wire::InputHeader& header, ByteView buttons,
                                  ByteView extras) {
  if (buttons.size() > max_inputs_per_packet) return std::nullopt;
  return Input{header.newest_tick(),
               buttons,
               header.snapshot_tick(),
               header.snapshot_hold_ms(),
               header.snapshots_received(),
               header.watched_body(),
               extras};
}

void append_payload(Plaintext& plaintext, const Input& input) {
  append_value(plaintext, header_of(input));
  append_value<std::uint8_t>(plaintext, input.buttons.size());
  append(plaintext, input.buttons);
  append(plaintext, input.extras);
}

std::optional<Payload> read_input(ByteView bytes) {
  ByteReader reader(bytes);
  const auto header = reader.get<wire::InputHeader>();
  const ByteView buttons = reader.take(reader.get<std::uint8_t>());
  return reader.failed() ? std::nullopt : input_from(header, buttons, reader.rest());
}

void append_payload(Plaintext& plaintext, const SnapshotPayload& snapshot) {
  const InputReceipt receipt = snapshot.receipt.value_or(InputReceipt{});
  append_value(plaintext, wire::SnapshotHeader(snapshot.tick, snapshot.checksum, flags_of(snapshot),
                                               receipt.ahead, receipt.hold_ms, receipt.missed,
                                               snapshot.baseline_age, snapshot.stage));
  if (snapshot.baseline_age == 0) append_value<std::uint16_t>(plaintext, snapshot.tick >> 16U);
  if (!snapshot.fields.empty()) append_value<std::uint16_t>(plaintext, snapshot.fields.size());
  append(plaintext, snapshot.fields);
  append(plaintext, snapshot.delta);
}

std::optional<Payload> read_snapshot(ByteView bytes) {
  ByteReader reader(bytes);
  const auto header = reader.get<wire::SnapshotHeader>();
  const auto has = [&header](std::uint16_t flag) { return (header.flags() & flag) != 0; };
  SnapshotPayload snapshot{
      .tick = header.tick(),
      .checksum = header.checksum(),
      .baseline_age = header.baseline_age(),
      .stage = header.stage(),
      .complete = has(snapshot_flag::complete),
      .fields_complete = !has(snapshot_flag::more_fields),
      .own_events = static_cast<std::uint16_t>(header.flags() >> own_events_shift)};
  if (has(snapshot_flag::receipt)) {
    snapshot.receipt = {header.input_ahead(), header.input_hold_ms(), header.inputs_missed()};
  }
  if (snapshot.baseline_age == 0)
    snapshot.tick |= std::uint32_t{reader.get<std::uint16_t>()} << 16U;
  if (has(snapshot_flag::fields)) snapshot.fields = reader.take(reader.get<std::uint16_t>());
  snapshot.delta = reader.rest();
  return reader.failed() ? std::nullopt : std::optional<Payload>(snapshot);
}

}  // namespace seamless::protocol
