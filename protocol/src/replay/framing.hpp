// A replay file is a signature, a version, and blocks: each a length and one zstd frame.
#pragma once

#include <cstddef>
#include <memory>

#include <zstd.h>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

void append_preamble(Bytes& file);
/// Returns the offset of the first block. Throws ReplayError.
std::size_t check_preamble(ByteView file);

class BlockPacker {
 public:
  BlockPacker();
  void append(ByteView block, Bytes& file);

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_;
};

class BlockUnpacker {
 public:
  BlockUnpacker();

  /// Unpacks the block at `offset`, and moves that on to the next. False if the file ends first.
  /// Throws ReplayError if the block is corrupt.
  bool read(ByteView file, std::size_t& offset);
  ByteView block() const { return block_; }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_;
  Bytes block_;
};

}  // namespace seamless::protocol
