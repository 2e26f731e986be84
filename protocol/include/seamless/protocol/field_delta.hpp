// The changes to a room's table of fields, as snapshots and replays carry them.
#pragma once

#include <cstddef>
#include <cstdint>

#include <seamless/protocol/basics.hpp>

#include "sim/core/field_table.hpp"

namespace seamless::protocol {

/// Replaces `delta` with the entries that changed after the revision `since` and that `viewer` may
/// see, oldest first, as far as they fit. Returns the revision up to which it has them all.
std::uint64_t encode_field_delta(const sim::FieldTable& fields, std::uint64_t since,
                                 sim::PlayerId viewer, std::size_t most_bytes, Bytes& delta);

/// False if `delta` is malformed, in which case only a part of it has been applied.
[[nodiscard]] bool apply_field_delta(ByteView delta, sim::FieldTable& fields);

}  // namespace seamless::protocol
