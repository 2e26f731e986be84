// One mask says which groups of eight bytes changed. Each such group has a mask of its own,
// followed by its new bytes.

#include <seamless/protocol/frame.hpp>

#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

constexpr std::size_t group_bytes = 8;
constexpr std::size_t group_count = sizeof(sim::Motor) / group_bytes;
static_assert(sizeof(sim::Motor) % group_bytes == 0 && group_count <= 8);

constexpr bool has_bit(unsigned mask, std::size_t bit) { return ((mask >> bit) & 1U) != 0; }

}  // namespace

void encode_motor_delta(const sim::Motor& baseline, const sim::Motor& motor, Bytes& delta) {
  delta.assign(1, 0);
  std::size_t mask_at = 0;
  for (std::size_t i = 0; i < motor.size(); ++i) {
    if (motor[i] == baseline[i]) continue;
    if (!has_bit(delta[0], i / group_bytes)) {
      delta[0] |= 1U << (i / group_bytes);
      mask_at = delta.size();
      delta.push_back(0);
    }
    delta[mask_at] |= 1U << (i % group_bytes);
    delta.push_back(motor[i]);
  }
}

std::optional<ByteView> apply_motor_delta(ByteView bytes, sim::Motor& motor) {
  ByteReader reader(bytes);
  const auto groups = reader.get<std::uint8_t>();
  for (std::size_t group = 0; group < group_count; ++group) {
    if (!has_bit(groups, group)) continue;
    const auto mask = reader.get<std::uint8_t>();
    for (std::size_t i = 0; i < group_bytes; ++i) {
      if (has_bit(mask, i)) motor[group * group_bytes + i] = reader.get<std::uint8_t>();
    }
  }
  if (reader.failed() || groups >> group_count != 0) return std::nullopt;
  return reader.rest();
}

}  // namespace seamless::protocol
