// Version 1 of the wire, which is also how version 1 of the replay stores snapshots.
#include <algorithm>

#include <seamless/protocol/versions.hpp>

#include "snapshot/delta_layout.hpp"
#include "snapshot/mixing.hpp"
#include "wire/version1_payloads.hpp"

namespace seamless::protocol {
namespace {

struct FirstRecord {
  static constexpr unsigned id_bits = 10;
  static_assert(sim::max_bodies == 1U << id_bits);

  template <typename Sink>
  static void write(Sink& sink, const Entity& from, const Entity& to, Span span) {
    write_motion(sink, from, to, span);
    write_change(sink, to.angle - from.angle, angle_order);

    sink.write(to.flags != from.flags, 1);
    if (to.flags != from.flags) sink.write(to.flags, 8);

    const bool remade = to.warps != from.warps || to.tag != from.tag || to.width != from.width ||
                        to.height != from.height;
    sink.write(remade, 1);
    if (!remade) return;
    sink.write(to.warps, 8);
    sink.write(to.tag, 8);
    sink.write(to.width, 16);
    sink.write(to.height, 16);
  }

  static Entity read(BitReader& reader, const Entity& from, Span span) {
    Entity to = read_motion(reader, from, span);
    to.angle = (from.angle + read_change(reader, angle_order)) % angle_units_per_turn;
    if (reader.read_flag()) to.flags = reader.read(8);
    if (reader.read_flag()) {
      to.warps = reader.read(8);
      to.tag = reader.read(8);
      to.width = reader.read(16);
      to.height = reader.read(16);
    }
    return to;
  }
};

std::uint32_t first_checksum(const Frame& frame) {
  auto sum = mix(1, static_cast<std::uint32_t>(frame.tick));
  for (const Entity& entity : frame.entities) sum = mix(sum, entity);
  return sum;
}

std::string_view first_objection(const RoomNeeds& needs) {
  const auto is_a_thing = [](const sim::ThingClass& each) { return each.name != "player"; };
  if (needs.level.format_version > 1) return "This room's level has parts that the game lacks.";
  if (needs.player.rigid || needs.player.air_jumps > 0 || needs.has_abilities) {
    return "This room's players move in a way that the game lacks.";
  }
  if (std::ranges::any_of(needs.declared_classes, is_a_thing)) {
    return "This room's rules have things that the game lacks.";
  }
  return {};
}

using FirstLayout = DeltaLayout<FirstRecord>;

}  // namespace

const Dialect version1{
    encode_first_payload,
    decode_first_payload,
    {FirstLayout::encode, FirstLayout::decode, FirstLayout::bits, first_checksum},
    false,
    first_objection};

}  // namespace seamless::protocol
