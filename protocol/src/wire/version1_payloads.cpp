#include "wire/version1_payloads.hpp"

#include <packet_generated.h>

#include "wire/flat_fields.hpp"
#include "wire/flat_payload.hpp"
#include "wire/frequent_payloads.hpp"

namespace seamless::protocol {
namespace {

constexpr std::uint8_t first_input_kind = 16;
constexpr std::uint8_t first_snapshot_kind = 17;

auto write_first(flatbuffers::FlatBufferBuilder& builder, const Input& input) {
  const wire::InputHeader header = header_of(input);
  return wire::CreateFirstInput(builder, &header, write_bytes(builder, input.buttons));
}

std::optional<Payload> read_first(const wire::FirstInput* input) {
  if (input == nullptr) return std::nullopt;
  return input_from(*input->header(), view_of(input->buttons()));
}

auto write_first(flatbuffers::FlatBufferBuilder& builder, const SnapshotPayload& snapshot) {
  const InputReceipt receipt = snapshot.receipt.value_or(InputReceipt{});
  const wire::FirstSnapshotHeader header(snapshot.tick, snapshot.checksum, receipt.ahead,
                                         receipt.hold_ms, receipt.missed, snapshot.baseline_age,
                                         snapshot.stage,
                                         (snapshot.complete ? snapshot_flag::complete : 0) |
                                             (snapshot.receipt ? snapshot_flag::receipt : 0));
  return wire::CreateFirstSnapshot(builder, &header, write_bytes(builder, snapshot.delta));
}

std::optional<Payload> read_first(const wire::FirstSnapshot* table) {
  if (table == nullptr) return std::nullopt;
  const wire::FirstSnapshotHeader& header = *table->header();
  SnapshotPayload snapshot{.tick = header.tick(),
                           .checksum = header.checksum(),
                           .baseline_age = header.baseline_age(),
                           .stage = header.stage(),
                           .complete = (header.flags() & snapshot_flag::complete) != 0,
                           .delta = view_of(table->delta())};
  if ((header.flags() & snapshot_flag::receipt) != 0) {
    snapshot.receipt = {header.input_ahead(), header.input_hold_ms(), header.inputs_missed()};
  }
  return snapshot;
}

}  // namespace

void encode_first_payload(const Payload& payload, Plaintext& plaintext) {
  const auto as_table = [&plaintext](std::uint8_t kind, const auto& content) {
    plaintext.kind = kind;
    plaintext.size = 0;
    append_table(plaintext, [&](auto& builder) { return write_first(builder, content); });
  };
  std::visit(Overloaded{
                 [&](const Input& input) { as_table(first_input_kind, input); },
                 [&](const SnapshotPayload& snapshot) { as_table(first_snapshot_kind, snapshot); },
                 [&](const auto&) { encode_payload(payload, plaintext); },
             },
             payload);
}

std::optional<Payload> decode_first_payload(const Plaintext& plaintext) {
  const ByteView bytes(plaintext.data.data(), plaintext.size);
  switch (plaintext.kind) {
    case first_input_kind:
      return read_first(verified_root<wire::FirstInput>(bytes));
    case first_snapshot_kind:
      return read_first(verified_root<wire::FirstSnapshot>(bytes));
    default:
      return decode_payload(plaintext);
  }
}

}  // namespace seamless::protocol
