#include "replay/framing.hpp"

#include <algorithm>
#include <new>
#include <string>

#include <zstd_errors.h>

#include <seamless/protocol/replay/format.hpp>

namespace seamless::protocol {
namespace {

constexpr std::string_view signature = "SEAMLESSRPLY";
constexpr std::size_t word_bytes = 4;
constexpr std::size_t max_block_bytes = sim::max_compiled_level_bytes + 1024;
/// Snapshots are bit-packed already, and higher levels cost time for under a percent.
constexpr int compression_level = 1;

void put_word(std::size_t word, std::uint8_t* bytes) {
  for (std::size_t index = 0; index < word_bytes; ++index) bytes[index] = word >> (8 * index);
}

std::uint32_t get_word(const std::uint8_t* bytes) {
  std::uint32_t word = 0;
  for (std::size_t index = word_bytes; index-- > 0;) word = word << 8U | bytes[index];
  return word;
}

}  // namespace

void append_preamble(Bytes& file) {
  for (const char letter : signature) file.push_back(letter);
  file.resize(file.size() + word_bytes);
  put_word(replay_version, &file[file.size() - word_bytes]);
}

std::size_t check_preamble(ByteView file) {
  constexpr std::size_t size = signature.size() + word_bytes;
  if (file.size() < size || !std::equal(signature.begin(), signature.end(), file.begin())) {
    throw ReplayError("not a Seamless replay");
  }
  const std::uint32_t version = get_word(&file[signature.size()]);
  if (version == 0) throw ReplayError("the replay is damaged: it has no format version");
  if (version > replay_version) {
    throw ReplayError("the replay has format version " + std::to_string(version) +
                      ", and this release reads up to " + std::to_string(replay_version) +
                      ": use a newer release");
  }
  return size;
}

BlockPacker::BlockPacker() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void BlockPacker::append(ByteView block, Bytes& file) {
  const std::size_t start = file.size();
  const std::size_t room = ZSTD_compressBound(block.size());
  file.resize(start + word_bytes + room);
  const std::size_t size =
      ZSTD_compress2(context_.get(), &file[start + word_bytes], room, block.data(), block.size());
  if (ZSTD_isError(size) != 0) throw ReplayError(ZSTD_getErrorName(size));
  put_word(size, &file[start]);
  file.resize(start + word_bytes + size);
}

BlockUnpacker::BlockUnpacker() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!context_) throw std::bad_alloc();
}

bool BlockUnpacker::read(ByteView file, std::size_t& offset) {
  const ByteView rest = file.subspan(offset);
  if (rest.size() < word_bytes) return false;
  const std::size_t length = get_word(rest.data());
  // A frame shows its own end. That tells a file that was cut off from a length that is wrong.
  const std::size_t found =
      ZSTD_findFrameCompressedSize(rest.data() + word_bytes, rest.size() - word_bytes);
  const bool is_cut_off = ZSTD_getErrorCode(found) == ZSTD_error_srcSize_wrong;
  if (is_cut_off && length > rest.size() - word_bytes) return false;
  if (found != length) throw ReplayError("a block does not have the length that it states");
  const ByteView packed = rest.subspan(word_bytes, length);

  // zstd reports an unknown size and an error as huge sizes.
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > max_block_bytes) throw ReplayError("a block has no size, or too large a one");
  block_.resize(size);
  if (ZSTD_decompressDCtx(context_.get(), block_.data(), size, packed.data(), packed.size()) !=
      size) {
    throw ReplayError("a block does not decompress");
  }
  offset += word_bytes + packed.size();
  return true;
}

}  // namespace seamless::protocol
