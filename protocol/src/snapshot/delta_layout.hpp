// What the deltas of all versions share. docs/protocol.md has the bits. A version supplies a
// `Record`: its `id_bits`, and `write` and `read` for one entity. All arithmetic wraps, so no input
// can overflow.
#pragma once

#include <algorithm>
#include <bit>

#include <seamless/protocol/frame.hpp>

#include "snapshot/bit_io.hpp"

namespace seamless::protocol {

// Each field's Exp-Golomb order: about the width of its usual change.
constexpr unsigned position_order = 2;
constexpr unsigned velocity_order = 7;
constexpr unsigned angle_order = 3;

/// The time between two frames.
struct Span {
  std::uint16_t ticks = 0;
  int tick_rate = 1;

  /// How far a body goes while its velocity changes evenly. That is exact for running and
  /// falling, so most positions need a bit or two.
  std::uint32_t travel(std::int16_t from_velocity, std::int16_t to_velocity) const {
    constexpr std::int64_t scale = position_units_per_metre / velocity_units_per_metre_s / 2;
    return static_cast<std::uint32_t>((from_velocity + to_velocity) * scale * ticks / tick_rate);
  }
};

template <typename Sink>
void write_change(Sink& sink, std::uint32_t change, unsigned order) {
  sink.write(change != 0, 1);
  if (change == 0) return;
  const std::uint32_t zigzag = (change << 1U) ^ (0U - (change >> 31U));
  const std::uint64_t number = std::uint64_t{zigzag} - 1 + (1U << order);
  const unsigned width = std::bit_width(number) - 1;
  sink.write(std::uint64_t{1} << (width - order), width - order + 1);
  sink.write(number - (std::uint64_t{1} << width), width);
}

inline std::uint32_t read_change(BitReader& reader, unsigned order) {
  if (!reader.read_flag()) return 0;
  unsigned width = order;
  while (!reader.read_flag()) {
    if (++width > 32) {
      reader.fail();
      return 0;
    }
  }
  const std::uint64_t number = (std::uint64_t{1} << width) + reader.read(width);
  const auto zigzag = static_cast<std::uint32_t>(number + 1 - (1U << order));
  return (zigzag >> 1U) ^ (0U - (zigzag & 1U));
}

template <typename Sink>
void write_motion(Sink& sink, const Entity& from, const Entity& to, Span span) {
  write_change(sink, to.vx - from.vx, velocity_order);
  write_change(sink, to.vy - from.vy, velocity_order);
  write_change(sink, to.x - (from.x + span.travel(from.vx, to.vx)), position_order);
  write_change(sink, to.y - (from.y + span.travel(from.vy, to.vy)), position_order);
}

inline Entity read_motion(BitReader& reader, const Entity& from, Span span) {
  Entity to = from;
  to.vx = from.vx + read_change(reader, velocity_order);
  to.vy = from.vy + read_change(reader, velocity_order);
  to.x = from.x + span.travel(from.vx, to.vx) + read_change(reader, position_order);
  to.y = from.y + span.travel(from.vy, to.vy) + read_change(reader, position_order);
  return to;
}

/// Looks up ascending ids in ascending entities, in one pass.
class EntityCursor {
 public:
  explicit EntityCursor(const Frame& frame) : rest_(frame.entities) {}

  const Entity* seek(sim::BodyId id) {
    while (!rest_.empty() && rest_.front().id < id) rest_ = rest_.subspan(1);
    return !rest_.empty() && rest_.front().id == id ? rest_.data() : nullptr;
  }

 private:
  std::span<const Entity> rest_;
};

template <typename Record>
class DeltaLayout {
 public:
  static void encode(const Frame& baseline, const Frame& frame, int tick_rate, Bytes& delta) {
    delta.clear();
    BitWriter writer(delta);
    const Span span{static_cast<std::uint16_t>(frame.tick - baseline.tick), tick_rate};

    EntityCursor in_frame(frame);
    for (const Entity& from : baseline.entities) {
      write_known(writer, from, in_frame.seek(from.id), span);
    }
    EntityCursor in_baseline(baseline);
    for (const Entity& entity : frame.entities) {
      if (in_baseline.seek(entity.id) == nullptr) write_new(writer, entity);
    }
    writer.write(0, 1);
    writer.finish();
  }

  static bool decode(const Frame& baseline, ByteView delta, int tick_rate, Frame& frame) {
    BitReader reader(delta);
    const Span span{static_cast<std::uint16_t>(frame.tick - baseline.tick), tick_rate};
    std::vector<Entity>& entities = frame.entities;
    entities.clear();

    for (const Entity& from : baseline.entities) {
      const Fate fate = read_fate(reader);
      if (fate == Fate::removed) continue;
      entities.push_back(fate == Fate::changed ? Record::read(reader, from, span) : from);
      entities.back().stale = fate == Fate::stale;
    }
    const std::size_t known = entities.size();
    while (reader.read_flag() && !reader.failed()) {
      const Entity blank{.id = static_cast<sim::BodyId>(reader.read(Record::id_bits))};
      entities.push_back(Record::read(reader, blank, {}));
    }
    if (entities.size() > known) {
      std::ranges::sort(entities, {}, &Entity::id);
      if (std::ranges::adjacent_find(entities, {}, &Entity::id) != entities.end()) return false;
    }
    return !reader.failed();
  }

  static std::size_t bits(const Entity* baseline, const Entity& entity, sim::Tick age,
                          int tick_rate) {
    BitCounter counter;
    if (baseline != nullptr) {
      write_known(counter, *baseline, &entity, {static_cast<std::uint16_t>(age), tick_rate});
    } else {
      write_new(counter, entity);
    }
    return counter.bits;
  }

 private:
  /// What became of an entity of the baseline. Written as that many ones, then a zero if not three.
  enum class Fate : std::uint8_t { same, changed, stale, removed };

  static Fate fate_of(Entity from, const Entity* to) {
    if (to == nullptr) return Fate::removed;
    if (to->stale) return Fate::stale;
    from.stale = false;
    return from == *to ? Fate::same : Fate::changed;
  }

  static Fate read_fate(BitReader& reader) {
    std::uint8_t ones = 0;
    while (ones < 3 && reader.read_flag()) ++ones;
    return static_cast<Fate>(ones);
  }

  template <typename Sink>
  static void write_known(Sink& sink, const Entity& from, const Entity* to, Span span) {
    const Fate fate = fate_of(from, to);
    const auto ones = static_cast<unsigned>(fate);
    sink.write((1U << ones) - 1, std::min(ones + 1, 3U));
    if (fate == Fate::changed) Record::write(sink, from, *to, span);
  }

  template <typename Sink>
  static void write_new(Sink& sink, const Entity& entity) {
    sink.write(1, 1);
    sink.write(entity.id, Record::id_bits);
    Record::write(sink, {}, entity, {});
  }
};

}  // namespace seamless::protocol
