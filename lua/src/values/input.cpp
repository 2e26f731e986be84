#include "values/input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "sandbox/portable_math.hpp"
#include "sim/core/input.hpp"
#include "values/options.hpp"

namespace seamless::lua {
namespace {

using sim::button_names;

template <std::size_t... bits>
std::vector<Member> input_members(std::index_sequence<bits...> /*bits*/) {
  using sim::PlayerInput;
  return {property(button_names[bits],
                   [](const PlayerInput& self) { return (self.buttons >> bits & 1U) != 0; })...,
          property("buttons", [](const PlayerInput& self) { return int{self.buttons}; }),
          property("stick",
                   [](const PlayerInput& self) {
                     return sim::Vec2{1.0F * self.stick_x / sim::full_stick,
                                      1.0F * self.stick_y / sim::full_stick};
                   }),
          property("aim", [](const PlayerInput& self) { return self.aim_direction(); })};
}

std::vector<std::string> held_keys() {
  std::vector<std::string> keys(button_names.begin(), button_names.end());
  keys.insert(keys.end(), {"stick", "aim"});
  return keys;
}

const TableType held_table{"Held", held_keys()};

std::int8_t tilt_of(float share) {
  return static_cast<std::int8_t>(std::lround(std::clamp(share, -1.0F, 1.0F) * sim::full_stick));
}

}  // namespace

template <>
const RecordType Record<sim::PlayerInput>::type{
    "Input", input_members(std::make_index_sequence<button_names.size()>())};

sim::PlayerInput Convert<sim::PlayerInput>::read(lua_State* lua, int index) {
  if (const auto* input = record_at<sim::PlayerInput>(lua, index)) return *input;
  if (lua_type(lua, index) == LUA_TNUMBER) {
    return {static_cast<std::uint16_t>(read_integer(lua, index, 0, 0xFFFF))};
  }
  const Options options(lua, index, held_table);
  sim::PlayerInput input;
  for (unsigned bit = 0; bit < button_names.size(); ++bit) {
    bool is_held = false;
    options.take(button_names[bit].data(), is_held);
    input.buttons |= (is_held ? 1U : 0U) << bit;
  }
  if (sim::Vec2 stick; options.take("stick", stick)) {
    input.stick_x = tilt_of(stick.x);
    input.stick_y = tilt_of(stick.y);
  }
  if (sim::Vec2 aim; options.take("aim", aim)) {
    const double turns = portable::atan2(aim.y, aim.x) / (2 * std::numbers::pi);
    input.aim = static_cast<std::uint16_t>(std::lround(turns * 0x10000));
  }
  return input;
}

}  // namespace seamless::lua
