// For each input, a mask of the bytes that differ from the one before, and then those bytes.
#include <seamless/protocol/input_extras.hpp>

namespace seamless::protocol {
namespace {

std::array<std::uint8_t, 6> extras_of(const sim::PlayerInput& input) {
  const auto low = [](auto value) { return static_cast<std::uint8_t>(value); };
  return {low(input.buttons >> 8U), low(input.stick_x),   low(input.stick_y),
          low(input.aim),           low(input.aim >> 8U), input.view_lag};
}

}  // namespace

void encode_extras(std::span<const sim::PlayerInput> inputs, Bytes& extras) {
  extras.clear();
  std::size_t needed = 0;
  auto previous = extras_of({});
  for (const sim::PlayerInput& input : inputs) {
    const auto values = extras_of(input);
    const std::size_t mask_at = extras.size();
    extras.push_back(0);
    for (std::size_t place = 0; place < values.size(); ++place) {
      if (values[place] == previous[place]) continue;
      extras[mask_at] |= 1U << place;
      extras.push_back(values[place]);
      needed = extras.size();
    }
    previous = values;
  }
  extras.resize(needed);
}

sim::PlayerInput ExtrasReader::next(sim::Buttons buttons) {
  const auto take = [this] {
    const std::uint8_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte;
  };
  const unsigned mask = rest_.empty() ? 0 : take();
  for (std::size_t place = 0; mask >> place != 0 && place < values_.size(); ++place) {
    if (((mask >> place) & 1U) != 0 && !rest_.empty()) values_[place] = take();
  }
  return {.buttons = static_cast<std::uint16_t>(buttons | values_[0] << 8U),
          .stick_x = static_cast<std::int8_t>(values_[1]),
          .stick_y = static_cast<std::int8_t>(values_[2]),
          .aim = static_cast<std::uint16_t>(values_[3] | values_[4] << 8U),
          .view_lag = values_[5]};
}

}  // namespace seamless::protocol
