// Inputs and snapshots are nearly all of the traffic, and a table would double their size. Each is
// a struct with bytes behind it.
#pragma once

#include <optional>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

void append_payload(Plaintext& plaintext, const Input& input);
void append_payload(Plaintext& plaintext, const SnapshotPayload& snapshot);
std::optional<Payload> read_input(ByteView bytes);
std::optional<Payload> read_snapshot(ByteView bytes);

/// The bits of a snapshot's `flags`.
namespace snapshot_flag {
constexpr std::uint16_t complete = 1;
constexpr std::uint16_t receipt = 2;
constexpr std::uint16_t more_fields = 4;
constexpr std::uint16_t fields = 8;
}  // namespace snapshot_flag

}  // namespace seamless::protocol
