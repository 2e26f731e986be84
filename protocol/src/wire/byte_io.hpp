// Little-endian integers and raw bytes, for the few layouts that are not FlatBuffers.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

static_assert(std::endian::native == std::endian::little, "values are copied as they lie");

/// An integer or an array of bytes.
template <typename T>
concept Plain = std::has_unique_object_representations_v<T> && !std::is_same_v<T, ByteView>;

inline void append(Bytes& bytes, ByteView more) {
  const std::size_t end = bytes.size();
  bytes.resize(end + more.size());
  if (!more.empty()) std::memcpy(&bytes[end], more.data(), more.size());
}

template <typename Text>
ByteView bytes_of(const Text& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <Plain... Values>
void put(Bytes& bytes, const Values&... values) {
  (append(bytes, {reinterpret_cast<const std::uint8_t*>(&values), sizeof values}), ...);
}

/// Reading past the end gives zeros and fails the reader, so that one check at the end will do.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::size_t size) {
    if (size > rest_.size()) {
      failed_ = true;
      return {};
    }
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <Plain Value>
  Value get() {
    Value value{};
    const ByteView bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  ByteView rest() const { return rest_; }
  bool failed() const { return failed_; }

 private:
  ByteView rest_;
  bool failed_ = false;
};

}  // namespace seamless::protocol
