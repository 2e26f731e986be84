// A level's parts, as records that point into it. A match keeps its levels for as long as it runs.
#pragma once

#include <cstdint>

#include <seamless/sim/level.hpp>

#include "values/record.hpp"

namespace seamless::lua {

struct LevelView {
  const sim::Level* level = nullptr;
};

/// One of `Level::objects`, `zones` or `devices`.
template <typename Part>
struct PartOfLevel {
  const sim::Level* level = nullptr;
  std::uint32_t index = 0;
};
using ObjectView = PartOfLevel<sim::LevelObject>;
using ZoneView = PartOfLevel<sim::Zone>;
using DeviceView = PartOfLevel<sim::LevelDevice>;

template <>
const RecordType Record<LevelView>::type;
template <>
const RecordType Record<ObjectView>::type;
template <>
const RecordType Record<ZoneView>::type;
template <>
const RecordType Record<DeviceView>::type;

template <>
struct Convert<LevelView> : Record<LevelView> {};
template <typename Part>
struct Convert<PartOfLevel<Part>> : Record<PartOfLevel<Part>> {};

/// Empty for `sim::no_object`.
std::optional<ObjectView> object_view(const sim::Level& level, std::uint32_t index);

}  // namespace seamless::lua
