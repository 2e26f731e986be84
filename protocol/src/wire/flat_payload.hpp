// Puts a FlatBuffers table into a `Plaintext`, with no allocation.
#pragma once

#include <array>
#include <cstring>
#include <stdexcept>

#include <flatbuffers/flatbuffers.h>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

inline void require_room(bool fits) {
  if (!fits) throw std::length_error("a payload outgrew its datagram");
}

inline void append(Plaintext& plaintext, ByteView bytes) {
  require_room(bytes.size() <= max_plaintext_bytes - plaintext.size);
  if (!bytes.empty()) std::memcpy(&plaintext.data[plaintext.size], bytes.data(), bytes.size());
  plaintext.size += bytes.size();
}

/// Lets a builder work on the stack.
class Arena : public flatbuffers::Allocator {
 public:
  static constexpr std::size_t capacity = 2048;

  std::uint8_t* allocate(std::size_t size) override {
    require_room(size <= capacity);
    return bytes_.data();
  }
  void deallocate(std::uint8_t* /*bytes*/, std::size_t /*size*/) override {}

 private:
  alignas(std::uint64_t) std::array<std::uint8_t, capacity> bytes_;
};

/// `write(builder)` returns the root.
void append_table(Plaintext& plaintext, const auto& write) {
  Arena arena;
  flatbuffers::FlatBufferBuilder builder(Arena::capacity, &arena);
  builder.Finish(write(builder));
  append(plaintext, {builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace seamless::protocol
