#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include <seamless/sim/level.hpp>

#include "sim/core/scripts.hpp"
#include "sim/level/box_index.hpp"
#include "sim/level/class_catalogue.hpp"
#include "sim/level/device_index.hpp"

namespace seamless::sim {

/// BLAKE2b-256 of a compiled level's bytes.
using LevelHash = std::array<std::uint8_t, 32>;
LevelHash hash_level(std::span<const std::uint8_t> bytes);

/// The same hash, of each name and text behind its length.
using ScriptsHash = LevelHash;
ScriptsHash hash_scripts(const Scripts& scripts);

constexpr std::size_t max_compiled_level_bytes = std::size_t{64} << 20U;

/// Names the file, the layer or object, the cause and the remedy.
class LevelError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A level that is safe to hand to Box2D, made once and shared by every room and thread.
struct CompiledLevel {
  Level level;
  /// Over `level.terrain` and then `devices.parts()`.
  BoxIndex terrain_index;
  /// Over `level.zones`.
  BoxIndex zone_index;
  DeviceIndex devices;
  /// For a mode that declares none.
  SharedClasses classes;
  /// What clients download and replays hold. It has no secret property.
  std::vector<std::uint8_t> bytes;
  /// The secret properties, which replays hold too. Empty if there are none.
  std::vector<std::uint8_t> secrets;
  /// Of `bytes`: 2 if movement depends on something that version 1 lacks, and otherwise 1.
  std::uint32_t format_version = 1;
  /// `bytes` as `compress_level` gives them. Only `compile_level` fills it.
  std::vector<std::uint8_t> compressed;
  LevelHash hash{};
};
using SharedLevel = std::shared_ptr<const CompiledLevel>;
/// Sorted by name, unless a mode has given them its own order.
using Playlist = std::vector<SharedLevel>;

/// The classes of a room on `level`. Throws std::invalid_argument for a wrong declaration.
SharedClasses classes_on(const CompiledLevel& level, std::span<const ThingClass> declared);

/// Checks every shape, number and limit, and puts each object's secret properties last. Throws
/// LevelError.
SharedLevel compile_level(Level level);

/// Reads `CompiledLevel::bytes` and `secrets` that may come from anyone. Throws LevelError.
SharedLevel decode_level(std::span<const std::uint8_t> bytes,
                         std::span<const std::uint8_t> secrets = {});

}  // namespace seamless::sim
