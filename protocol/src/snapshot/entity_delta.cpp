#include <tuple>

#include "snapshot/delta_layout.hpp"

namespace seamless::protocol {
namespace {

constexpr unsigned spin_order = 4;

/// How far a body turns while its spin changes evenly, to within 1 part in 3,000.
std::uint32_t turn(std::int16_t from_spin, std::int16_t to_spin, Span span) {
  static_assert(angle_units_per_turn == 4096 && spin_units_per_radian_s == 128);
  return static_cast<std::uint32_t>((from_spin + to_spin) * std::int64_t{163} * span.ticks /
                                    (std::int64_t{64} * span.tick_rate));
}

/// The shorter way round.
std::uint32_t within_half_turn(std::uint32_t angle) {
  constexpr std::uint32_t half = angle_units_per_turn / 2;
  return (angle + half) % angle_units_per_turn - half;
}

auto description_of(const Entity& entity) {
  return std::tie(entity.tag, entity.width, entity.height, entity.class_id, entity.generation,
                  entity.owner);
}

using ControlBytes = std::array<std::uint8_t, sizeof(Controls)>;

template <typename Sink>
void write_controls(Sink& sink, const Controls& from, const Controls& to) {
  const auto old_bytes = std::bit_cast<ControlBytes>(from);
  const auto new_bytes = std::bit_cast<ControlBytes>(to);
  for (std::size_t i = 0; i < new_bytes.size(); ++i) {
    sink.write(new_bytes[i] != old_bytes[i], 1);
    if (new_bytes[i] != old_bytes[i]) sink.write(new_bytes[i], 8);
  }
}

Controls read_controls(BitReader& reader, const Controls& from) {
  auto bytes = std::bit_cast<ControlBytes>(from);
  for (std::uint8_t& byte : bytes) {
    if (reader.read_flag()) byte = reader.read(8);
  }
  return std::bit_cast<Controls>(bytes);
}

struct Record {
  static constexpr unsigned id_bits = 13;
  static_assert(sim::max_things == 1U << id_bits);

  template <typename Sink>
  static void write(Sink& sink, const Entity& from, const Entity& to, Span span) {
    const auto tell = [&sink](bool follows) {
      sink.write(follows, 1);
      return follows;
    };
    write_motion(sink, from, to, span);
    if (tell(to.angle != from.angle || to.spin != from.spin)) {
      write_change(sink, to.spin - from.spin, spin_order);
      write_change(sink, within_half_turn(to.angle - from.angle - turn(from.spin, to.spin, span)),
                   angle_order);
    }
    if (tell(to.flags != from.flags)) sink.write(to.flags, 8);

    const bool is_remade = description_of(to) != description_of(from);
    const bool has_counted = to.moves != from.moves || to.warps != from.warps || is_remade;
    const bool has_steered = to.controls != from.controls;
    if (!tell(has_steered || has_counted)) return;
    if (tell(has_steered)) write_controls(sink, from.controls, to.controls);
    if (has_steered && !tell(has_counted)) return;
    sink.write(to.moves, 6);
    write_change(sink, to.warps - from.warps, 0);
    if (!tell(is_remade)) return;
    sink.write(to.width, 16);
    sink.write(to.height, 16);
    write_change(sink, to.tag - from.tag, 0);
    write_change(sink, to.class_id - from.class_id, 0);
    write_change(sink, to.generation - from.generation, 0);
    write_change(sink, to.owner - from.owner, 0);
  }

  static Entity read(BitReader& reader, const Entity& from, Span span) {
    Entity to = read_motion(reader, from, span);
    if (reader.read_flag()) {
      to.spin = from.spin + read_change(reader, spin_order);
      to.angle = (from.angle + turn(from.spin, to.spin, span) + read_change(reader, angle_order)) %
                 angle_units_per_turn;
    }
    if (reader.read_flag()) to.flags = reader.read(8);

    if (!reader.read_flag()) return to;
    if (reader.read_flag()) {
      to.controls = read_controls(reader, from.controls);
      if (!reader.read_flag()) return to;
    }
    to.moves = reader.read(6);
    to.warps += read_change(reader, 0);
    if (!reader.read_flag()) return to;
    to.width = reader.read(16);
    to.height = reader.read(16);
    to.tag += read_change(reader, 0);
    to.class_id += read_change(reader, 0);
    to.generation += read_change(reader, 0);
    to.owner += read_change(reader, 0);
    return to;
  }
};

}  // namespace

void encode_delta(const Frame& baseline, const Frame& frame, int tick_rate, Bytes& delta) {
  DeltaLayout<Record>::encode(baseline, frame, tick_rate, delta);
}

bool decode_delta(const Frame& baseline, ByteView delta, int tick_rate, Frame& frame) {
  return DeltaLayout<Record>::decode(baseline, delta, tick_rate, frame);
}

std::size_t entity_bits(const Entity* baseline, const Entity& entity, sim::Tick age,
                        int tick_rate) {
  return DeltaLayout<Record>::bits(baseline, entity, age, tick_rate);
}

}  // namespace seamless::protocol
