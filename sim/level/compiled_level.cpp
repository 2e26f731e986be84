#include "sim/level/compiled_level.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>
#include <sodium.h>

#include "sim/level/compression.hpp"
#include "sim/level/encoding.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

void check_size(std::size_t bytes) {
  if (bytes > max_compiled_level_bytes) {
    throw LevelError(fmt::format("the compiled level takes {} bytes; the limit is {} MiB", bytes,
                                 max_compiled_level_bytes >> 20U));
  }
}

/// Clears what the bytes do not hold and fills in what follows from the rest, so that both ends
/// have equal levels.
void normalise(Level& level) {
  const auto clear_points = [](std::span<Polygon> shapes) {
    for (Polygon& shape : shapes) {
      std::fill(shape.points.begin() + shape.count, shape.points.end(), Vec2{});
    }
  };
  for (Piece& piece : level.terrain) {
    clear_points({&piece.shape, 1});
    if (!has_speed(piece.role)) piece.speed = 0;
  }
  for (Zone& zone : level.zones) clear_points(zone.shapes);
  for (Platform& platform : level.platforms) clear_points(platform.shapes);
  clear_points(level.decorations);
  for (LevelDevice& device : level.devices) clear_points(device.shapes);
  for (Platform& hazard : level.moving_hazards) clear_points(hazard.shapes);
  for (Crate& crate : level.crates) {
    if (crate.shape != ShapeKind::polygon) crate.outline = {};
    clear_points({&crate.outline, 1});
    crate.size = size_of(crate);
  }
  for (LevelObject& object : level.objects) {
    std::ranges::stable_sort(object.properties, {}, &ObjectProperty::secret);
  }
}

std::shared_ptr<CompiledLevel> share(Level level, std::vector<std::uint8_t> bytes,
                                     std::vector<std::uint8_t> secrets) {
  auto compiled = std::make_shared<CompiledLevel>();
  std::vector<Box> boxes;
  boxes.reserve(level.terrain.size());
  for (const Piece& piece : level.terrain) boxes.push_back(piece.shape.bounds());
  compiled->devices = DeviceIndex(level);
  for (const auto& part : compiled->devices.parts()) boxes.push_back(part.piece.shape.bounds());
  compiled->terrain_index = BoxIndex(boxes);
  boxes.clear();
  for (const Zone& zone : level.zones) boxes.push_back(bounds(zone.shapes));
  compiled->zone_index = BoxIndex(boxes);

  compiled->classes = std::make_shared<ClassCatalogue>(level, std::span<const ThingClass>());
  compiled->hash = hash_level(bytes);
  compiled->format_version = format_version_of(level);
  compiled->secrets = std::move(secrets);
  compiled->level = std::move(level);
  compiled->bytes = std::move(bytes);
  return compiled;
}

}  // namespace

LevelHash hash_level(std::span<const std::uint8_t> bytes) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium could not be initialised");
  LevelHash hash{};
  crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), nullptr, 0);
  return hash;
}

ScriptsHash hash_scripts(const Scripts& scripts) {
  std::vector<std::uint8_t> bytes;
  for (const Script& script : scripts) {
    for (const std::string* text : {&script.name, &script.text}) {
      for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(text->size() >> shift);
      bytes.insert(bytes.end(), text->begin(), text->end());
    }
  }
  return hash_level(bytes);
}

SharedClasses classes_on(const CompiledLevel& level, std::span<const ThingClass> declared) {
  return declared.empty() ? level.classes : std::make_shared<ClassCatalogue>(level.level, declared);
}

SharedLevel compile_level(Level level) {
  validate(level);
  normalise(level);
  std::vector<std::uint8_t> bytes = level_to_bytes(level);
  std::vector<std::uint8_t> secrets = secrets_to_bytes(level);
  check_size(bytes.size() + secrets.size());
  const auto compiled = share(std::move(level), std::move(bytes), std::move(secrets));
  compiled->compressed = compress_level(compiled->bytes);
  return compiled;
}

SharedLevel decode_level(std::span<const std::uint8_t> bytes,
                         std::span<const std::uint8_t> secrets) {
  check_size(bytes.size() + secrets.size());
  // FlatBuffers reads in place, and a copy is aligned wherever the original lay.
  std::vector<std::uint8_t> copy(bytes.begin(), bytes.end());
  std::vector<std::uint8_t> secrets_copy(secrets.begin(), secrets.end());
  Level level = level_from_bytes(copy);
  add_secrets(secrets_copy, level);
  validate(level);
  normalise(level);
  return share(std::move(level), std::move(copy), std::move(secrets_copy));
}

}  // namespace seamless::sim
