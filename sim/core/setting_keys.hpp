#pragma once

#include <array>
#include <string_view>
#include <variant>

#include <seamless/sim/settings.hpp>

namespace seamless::sim {

/// One key, tied to its place in a Settings.
struct SettingKey {
  std::string_view key;
  std::variant<bool*, int*, float*> value;
  float low = 0;
  float high = 1;
};

constexpr std::size_t setting_count = 43;
std::array<SettingKey, setting_count> keys_of(Settings& settings);

}  // namespace seamless::sim
