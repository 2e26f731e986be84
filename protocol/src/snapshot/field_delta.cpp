#include <utility>

#include <seamless/protocol/field_delta.hpp>

#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

void put_varint(Bytes& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) bytes.push_back(number | 0x80U);
  bytes.push_back(number);
}

std::uint64_t get_varint(ByteReader& reader) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const auto byte = reader.get<std::uint8_t>();
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) break;
  }
  return number;
}

std::uint64_t zigzag(std::uint64_t number) { return (number << 1U) ^ (0 - (number >> 63U)); }
std::uint64_t unzigzag(std::uint64_t number) { return (number >> 1U) ^ (0 - (number & 1U)); }

}  // namespace

std::uint64_t encode_field_delta(const sim::FieldTable& fields, std::uint64_t since,
                                 sim::PlayerId viewer, std::size_t most_bytes, Bytes& delta) {
  delta.clear();
  std::uint64_t covered = fields.revision();
  sim::BodyId thing = 0;
  fields.visit_since(since, [&](std::uint64_t revision, sim::FieldKey key, const auto& entry) {
    if (!entry.is_seen_by(viewer)) return true;
    const std::size_t before = delta.size();
    const bool is_text = !entry.text.empty();
    put_varint(delta, zigzag(key.thing - std::exchange(thing, key.thing)));
    put_varint(delta, key.slot * 2 + (is_text ? 1 : 0));
    put_varint(delta, is_text ? entry.text.size() : zigzag(entry.number));
    append(delta, bytes_of(entry.text));
    if (delta.size() <= most_bytes) return true;
    delta.resize(before);
    covered = revision - 1;
    return false;
  });
  return covered;
}

bool apply_field_delta(ByteView delta, sim::FieldTable& fields) {
  ByteReader reader(delta);
  sim::BodyId thing = 0;
  while (!reader.rest().empty()) {
    thing += unzigzag(get_varint(reader));
    const std::uint64_t slot_and_kind = get_varint(reader);
    const std::uint64_t value = get_varint(reader);
    sim::FieldEntry entry;
    if (slot_and_kind % 2 == 0) {
      entry.number = static_cast<std::int64_t>(unzigzag(value));
    } else {
      if (value > sim::thing_limit::text_bytes) return false;
      const ByteView text = reader.take(value);
      entry.text.assign(text.begin(), text.end());
    }
    if (reader.failed() || slot_and_kind / 2 >= sim::slot::end ||
        fields.size() >= sim::FieldTable::max_entries) {
      return false;
    }
    fields.set({thing, static_cast<sim::Slot>(slot_and_kind / 2)}, std::move(entry));
  }
  return true;
}

}  // namespace seamless::protocol
