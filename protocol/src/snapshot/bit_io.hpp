// Bit streams, filled from each byte's lowest bit. A call moves at most 32 bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

class BitWriter {
 public:
  explicit BitWriter(Bytes& bytes) : bytes_(bytes) {}

  /// `value` must fit in `count` bits.
  void write(std::uint64_t value, unsigned count) {
    pending_ |= value << pending_count_;
    pending_count_ += count;
    if (pending_count_ >= 32) emit(4);
  }
  /// Pads the last byte with zeros.
  void finish() { emit((pending_count_ + 7) / 8); }

 private:
  void emit(unsigned byte_count) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof pending_>>(pending_);
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.begin() + byte_count);
    pending_ >>= 8 * byte_count;
    pending_count_ -= std::min(8 * byte_count, pending_count_);
  }

  Bytes& bytes_;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

/// Stands in for a writer, to learn what something would cost.
struct BitCounter {
  std::size_t bits = 0;

  void write(std::uint64_t /*value*/, unsigned count) { bits += count; }
};

/// Reading past the end gives zeros and fails the reader, so that one check at the end will do.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  std::uint32_t read(unsigned count) {
    for (; pending_count_ < count; pending_count_ += 8, ++next_) {
      if (next_ < bytes_.size()) pending_ |= std::uint64_t{bytes_[next_]} << pending_count_;
    }
    const auto value = static_cast<std::uint32_t>(pending_ & ((std::uint64_t{1} << count) - 1));
    pending_ >>= count;
    pending_count_ -= count;
    return value;
  }
  bool read_flag() { return read(1) != 0; }

  void fail() { next_ = bytes_.size() + 1; }
  bool failed() const { return next_ > bytes_.size(); }

 private:
  ByteView bytes_;
  std::size_t next_ = 0;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

}  // namespace seamless::protocol
