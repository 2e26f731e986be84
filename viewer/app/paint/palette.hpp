#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <seamless/sim/types.hpp>

namespace seamless::play {

struct Colour {
  std::uint32_t rgb = 0;
  float opacity = 1;

  constexpr Colour faded(float factor) const {
    return {rgb, opacity * std::clamp(factor, 0.0F, 1.0F)};
  }
};

namespace palette {

constexpr Colour sky_top{0x2A3472};
constexpr Colour sky_bottom{0xA868A2};
constexpr Colour far_hills{0x574A8E};
constexpr Colour near_hills{0x413C7A};

constexpr Colour rock{0x171B33};
constexpr Colour grass{0x5EE0B0};
constexpr Colour plank{0xF2B655};
constexpr Colour ice{0x8FD3F4};
constexpr Colour bounce{0xF76FB8};
constexpr Colour conveyor{0xA98BFF};
constexpr Colour machine{0x2A2550};
constexpr Colour ladder{0xCDB784};
constexpr Colour hazard{0xFF5464};
constexpr Colour checkpoint{0x5CB3FF};
constexpr Colour teleport{0x3DE8E0};
constexpr Colour platform{0xFF9552};
constexpr Colour crate{0xC98A52};
constexpr Colour crate_frame{0x8A5733};
constexpr Colour coin{0xFFC933};
constexpr Colour crumble{0xB9A48C};
constexpr Colour breakable{0xB5624C};
constexpr Colour wind{0xD6F4FF};

constexpr Colour white{0xFFFFFF};
constexpr Colour ink{0x10132A};
constexpr Colour panel{0x0B0E20, 0.88F};
constexpr Colour text{0xF2F4FF};
constexpr Colour quiet_text{0xA3AAD0};
constexpr Colour gold{0xFFD84D};

/// The local player is always gold, and nobody else is.
constexpr Colour player(sim::PlayerId id, sim::PlayerId local) {
  constexpr std::array<Colour, 8> colours{{{0x63B8FF},
                                           {0xFF7E9D},
                                           {0x7BE495},
                                           {0xC49BFF},
                                           {0xFF9F6B},
                                           {0x5FE3E0},
                                           {0xF48FE8},
                                           {0xD5DCF5}}};
  return id == local ? gold : colours[id % colours.size()];
}

/// For the level's Nth switch, and what it turns over.
constexpr Colour circuit(std::size_t number) {
  constexpr std::array<Colour, 5> colours{
      {{0xB8F34A}, {0x4AD8F3}, {0xFF8AD8}, {0xFFB054}, {0xB9A2FF}}};
  return colours[number % colours.size()];
}

/// For whatever a game has named, the same in every room.
constexpr Colour of_class(std::string_view name) {
  constexpr std::array<Colour, 7> colours{
      {{0xE5566E}, {0x3FBF8F}, {0x4C9BF0}, {0xB06CE8}, {0xE8873C}, {0x35C4D6}, {0xA5C93F}}};
  std::size_t sum = 0;
  for (const unsigned char letter : name) sum += letter;
  return colours[sum % colours.size()];
}

}  // namespace palette
}  // namespace seamless::play
