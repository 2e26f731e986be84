// What the fuzzers of the two ends share: a peer that has the keys and says whatever it likes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/secure_channel.hpp>

namespace seamless::fuzz {

using namespace protocol;

inline void require(bool condition) {
  if (!condition) std::abort();
}

/// Hands out the fuzzer's input, and zeros once that has run out.
class Choices {
 public:
  explicit Choices(ByteView bytes) : rest_(bytes) {}

  bool any_left() const { return !rest_.empty(); }
  ByteView take(std::size_t most) {
    const ByteView taken = rest_.first(std::min(most, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  template <typename Integer = std::uint8_t>
  Integer number() {
    std::array<std::uint8_t, sizeof(Integer)> bytes{};
    std::ranges::copy(take(bytes.size()), bytes.begin());
    return std::bit_cast<Integer>(bytes);
  }
  ByteView bytes() { return take(number()); }
  std::string text() {
    const ByteView taken = take(number() % 80);
    return {taken.begin(), taken.end()};
  }

 private:
  ByteView rest_;
};

/// Any bytes at all, of any sealed kind.
inline Plaintext raw_plaintext(Choices& choices) {
  Plaintext plaintext{.kind = static_cast<std::uint8_t>(first_sealed_kind + choices.number() % 10)};
  const ByteView bytes = choices.bytes();
  plaintext.size = bytes.size();
  std::ranges::copy(bytes, plaintext.data.begin());
  return plaintext;
}

/// A sound FlatBuffer with a few bytes changed, or none: far deeper than chance would get.
inline Plaintext damaged(const Payload& payload, Choices& choices) {
  Plaintext plaintext;
  encode_payload(payload, plaintext);
  for (int changes = choices.number() / 64; changes > 0; --changes) {
    const std::size_t place = choices.number<std::uint16_t>() % plaintext.size;
    plaintext.data[place] = choices.number();
  }
  return plaintext;
}

/// The stream's bytes for one message, cut short where it outgrows a segment.
inline Bytes framed(const Message& message) {
  const Bytes content = encode_message(message);
  Bytes bytes(sizeof(std::uint32_t) + content.size());
  const auto length = static_cast<std::uint32_t>(content.size());
  std::memcpy(bytes.data(), &length, sizeof length);
  std::ranges::copy(content, bytes.begin() + sizeof length);
  bytes.resize(std::min(bytes.size(), max_content_bytes));
  return bytes;
}

}  // namespace seamless::fuzz
