// Inputs and snapshots are nearly all of the traffic, and a table would double their size. Each is
// a struct with bytes behind it.
#pragma once

#include <optional>

#include <packet_generated.h>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

void append_payload(Plaintext& plaintext, const Input& input);
void append_payload(Plaintext& plaintext, const SnapshotPayload& snapshot);
std::optional<Payload> read_input(ByteView bytes);
std::optional<Payload> read_snapshot(ByteView bytes);

/// Every version of the wire has this header.
wire::InputHeader header_of(const Input& input);
std::optional<Payload> input_from(const wire::InputHeader& header, ByteView buttons,
                                  ByteView extras = {});

/// The bits of a snapshot's `flags`.
namespace snapshot_flag {
constexpr std::uint16_t complete = 1;
constexpr std::uint16_t receipt = 2;
constexpr std::uint16_t more_fields = 4;
constexpr std::uint16_t fields = 8;
}  // namespace snapshot_flag

}  // namespace seamless::protocol
