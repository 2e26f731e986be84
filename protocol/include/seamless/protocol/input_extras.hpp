// The parts of inputs beyond their first eight buttons, which most games never send.
#pragma once

#include <span>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::protocol {

/// Replaces `extras`. It stays empty if no input has any.
void encode_extras(std::span<const sim::PlayerInput> inputs, Bytes& extras);

/// Gives the inputs of one packet their extras, one after another. Where the bytes end, the last
/// values stand, so none is malformed.
class ExtrasReader {
 public:
  explicit ExtrasReader(ByteView extras) : rest_(extras) {}

  sim::PlayerInput next(sim::Buttons buttons);

 private:
  ByteView rest_;
  std::array<std::uint8_t, 6> values_{};
};

}  // namespace seamless::protocol
