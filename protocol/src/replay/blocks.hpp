// Checks on blocks that may come from anyone. All throw ReplayError.
#pragma once

#include <optional>

#include <seamless/protocol/message.hpp>
#include <seamless/protocol/replay/format.hpp>

#include "replay_generated.h"

namespace seamless::protocol {

const stored::Block& verified_block(ByteView bytes);
ReplayHeader read_header(ByteView block);
sim::LevelHash read_hash(const flatbuffers::Vector<std::uint8_t>& hash);
std::optional<Stage> read_stage(const stored::Chunk& chunk);
/// Once a chunk has passed, its entries can be followed with no further check of bounds.
void check_entries(const stored::Chunk& chunk);

inline ByteView view(const flatbuffers::Vector<std::uint8_t>& bytes) {
  return {bytes.data(), bytes.size()};
}

}  // namespace seamless::protocol
