// Bodies at one tick, in whole numbers, and the bit-packed difference between two such frames.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/internal/body_state.hpp>

namespace seamless::protocol {

constexpr int position_units_per_metre = 256;
constexpr int velocity_units_per_metre_s = 64;
constexpr int angle_units_per_turn = 4096;

struct Entity {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int16_t vx = 0;
  std::int16_t vy = 0;
  std::uint16_t angle = 0;
  sim::BodyId id = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  sim::BodyFlags flags = 0;
  std::uint8_t warps = 0;
  std::uint8_t tag = 0;
  /// Its news did not fit: these values are from some earlier tick, and are no sample of this one.
  bool stale = false;

  friend bool operator==(const Entity&, const Entity&) = default;
};

struct Frame {
  sim::Tick tick = 0;
  /// Ascending by id.
  std::vector<Entity> entities;

  const Entity* find(sim::BodyId id) const;
  friend bool operator==(const Frame&, const Frame&) = default;
};

void quantise(sim::Tick tick, std::span<const sim::BodyState> bodies, Frame& frame);
sim::Body dequantise(const Entity& entity);
std::uint32_t checksum(const Frame& frame);

/// Replaces `delta` with what turns `baseline` into `frame`. An empty baseline gives full state.
void encode_delta(const Frame& baseline, const Frame& frame, int tick_rate, Bytes& delta);
/// Fills in the entities of `frame`, whose tick the caller has set. False if `delta` is malformed.
[[nodiscard]] bool decode_delta(const Frame& baseline, ByteView delta, int tick_rate, Frame& frame);

}  // namespace seamless::protocol
