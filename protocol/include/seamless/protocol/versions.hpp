// All that differs between the versions of the wire. The rest of the code asks here, and never
// which version a client speaks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/payload.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::protocol {

/// What a client has to be able to predict.
struct RoomNeeds {
  const sim::CompiledLevel& level;
  const sim::PlayerSettings& player;
  std::span<const sim::ThingClass> declared_classes;
  bool has_abilities = false;
};

struct Dialect {
  decltype(&encode_payload) encode;
  decltype(&decode_payload) decode;
  FrameCodec frames;
  bool has_fields = false;
  /// Why such a client cannot play in a room, as a sentence. Empty if it can.
  std::string_view (*objection)(const RoomNeeds& needs) = nullptr;
};

extern const Dialect version1;
inline constexpr Dialect current_version{encode_payload, decode_payload, frame_codec, true,
                                         [](const RoomNeeds&) { return std::string_view(); }};

/// For a version that is served.
inline const Dialect& dialect_of(std::uint16_t version) {
  return version == 1 ? version1 : current_version;
}

}  // namespace seamless::protocol
