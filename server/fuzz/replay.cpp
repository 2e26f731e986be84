// Reads a replay or a journal in every way that the programs do.
#include <stdexcept>
#include <vector>

#include <seamless/protocol/replay/playback.hpp>

#include "../../protocol/src/replay/framing.hpp"
#include "replay/verify.hpp"

using namespace seamless;
using protocol::Bytes;

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

std::vector<Bytes> unpack(protocol::ByteView file) {
  static protocol::BlockUnpacker unpacker;
  std::vector<Bytes> blocks;
  try {
    for (std::size_t offset = protocol::check_preamble(file); unpacker.read(file, offset);) {
      blocks.emplace_back(unpacker.block().begin(), unpacker.block().end());
    }
  } catch (const protocol::ReplayError&) {
    // The blocks before the damage will do.
  }
  return blocks;
}

}  // namespace

/// Mostly mutates inside a block and packs it again: plain mutations end at zstd's checksum.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  static protocol::BlockPacker packer;
  std::vector<Bytes> blocks = unpack({data, size});
  if (blocks.empty() || seed % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);

  Bytes& chosen = blocks[seed / 8 % blocks.size()];
  if (seed % 8 == 1) {
    chosen = blocks[seed / 1024 % blocks.size()];
  } else if (!chosen.empty()) {
    chosen.resize(LLVMFuzzerMutate(chosen.data(), chosen.size(), chosen.size()));
  }
  Bytes file;
  protocol::append_preamble(file);
  for (const Bytes& block : blocks) packer.append(block, file);
  if (file.size() > max_size) return size;
  std::ranges::copy(file, data);
  return file.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const protocol::Replay replay(Bytes(data, data + size));
    protocol::ReplayCursor cursor(replay);
    while (cursor.next() != nullptr) continue;

    protocol::Playback playback(replay);
    for (const sim::Tick tick : {replay.last_tick(), replay.first_tick()}) {
      playback.seek(static_cast<double>(tick), [](const protocol::Message& /*message*/) {});
      if (playback.before().tick > playback.after().tick) __builtin_trap();
    }
    server::verify(replay, sim::built_in_modes());
  } catch (const std::runtime_error&) {  // The file, or a level or a script in it, is refused.
  }
  return 0;
}
