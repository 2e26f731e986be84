// Bodies at one tick, in whole numbers, and the bit-packed difference between two such frames.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/protocol/basics.hpp>

#include "sim/core/thing.hpp"

namespace seamless::protocol {

constexpr int position_units_per_metre = 256;
constexpr int velocity_units_per_metre_s = 64;
constexpr int angle_units_per_turn = 4096;
constexpr int spin_units_per_radian_s = 128;

/// The buttons of the next ticks, as far as the server knows them.
using ComingButtons = std::array<sim::Buttons, 2>;

/// What it takes to foresee a player.
struct Controls {
  /// The start of its Motor, which is all that shapes its next moves.
  std::array<std::uint8_t, 12> motor{};
  ComingButtons coming{};

  friend bool operator==(const Controls&, const Controls&) = default;
};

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
  std::int16_t spin = 0;
  sim::ClassId class_id = sim::crate_class;
  std::uint16_t generation = 0;
  /// One more than the owner's id, or 0.
  std::uint8_t owner = 0;
  /// Two bits each, from the lowest: the counts of jumps, dashes and bounces.
  std::uint8_t moves = 0;
  /// Zeros unless it is a player that others run into. `quantise` and `checksum` leave it out.
  Controls controls{};

  friend bool operator==(const Entity&, const Entity&) = default;
};

struct Frame {
  sim::Tick tick = 0;
  /// Ascending by id.
  std::vector<Entity> entities;

  const Entity* find(sim::BodyId id) const;
  friend bool operator==(const Frame&, const Frame&) = default;
};

void quantise(sim::Tick tick, std::span<const sim::Thing> bodies, Frame& frame);
/// Its shape is a box until `ClassCatalogue::describe` says otherwise.
sim::Body dequantise(const Entity& entity);
std::uint32_t checksum(const Frame& frame);
std::uint32_t checksum(const sim::Motor& motor);

/// Replaces `delta` with what turns `baseline` into `frame`. An empty baseline gives full state.
void encode_delta(const Frame& baseline, const Frame& frame, int tick_rate, Bytes& delta);
/// Fills in the entities of `frame`, whose tick the caller has set. False if `delta` is malformed.
[[nodiscard]] bool decode_delta(const Frame& baseline, ByteView delta, int tick_rate, Frame& frame);

/// What a delta spends on an entity that it does not bring up to date.
constexpr std::size_t skipped_entity_bits = 3;
/// What it spends to bring one up to date, `age` ticks on. `baseline` is null for a new one.
std::size_t entity_bits(const Entity* baseline, const Entity& entity, sim::Tick age, int tick_rate);

/// The functions above, as one version of the wire has them.
struct FrameCodec {
  decltype(&encode_delta) encode;
  decltype(&decode_delta) decode;
  decltype(&entity_bits) bits;
  std::uint32_t (*checksum)(const Frame& frame);
};
inline constexpr FrameCodec frame_codec{encode_delta, decode_delta, entity_bits, checksum};

constexpr std::size_t max_motor_delta_bytes = 1 + sizeof(sim::Motor) / 8 + sizeof(sim::Motor);
/// Replaces `delta` with the bytes of `motor` that differ from `baseline`, behind their masks.
void encode_motor_delta(const sim::Motor& baseline, const sim::Motor& motor, Bytes& delta);
/// Applies the motor delta at the front of `bytes`, and returns what follows it.
std::optional<ByteView> apply_motor_delta(ByteView bytes, sim::Motor& motor);

}  // namespace seamless::protocol
