#include "sim/level/encoding.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/level/encoding_parts.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {

using namespace encoding;

namespace {

constexpr std::uint32_t secrets_format_version = 1;
constexpr const char* secrets_identifier = "SLVS";

template <typename Root>
const Root& verified(std::span<const std::uint8_t> bytes, const char* identifier,
                     std::uint32_t newest_version) {
  constexpr flatbuffers::uoffset_t deepest = 8;
  // The default is too few for the most objects and properties that a level may have.
  constexpr flatbuffers::uoffset_t most_tables = 2 * level_limit::properties;
  flatbuffers::Verifier verifier(bytes.data(), bytes.size(), deepest, most_tables);
  if (!verifier.VerifyBuffer<Root>(identifier)) refuse_damaged();
  const Root& stored = *flatbuffers::GetRoot<Root>(bytes.data());
  if (stored.format_version() > newest_version) {
    throw LevelError(
        fmt::format("the compiled level has format version {}, and this release reads up to "
                    "version {}: upgrade",
                    stored.format_version(), newest_version));
  }
  return stored;
}

std::vector<std::uint8_t> bytes_of(const Builder& builder) {
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace

std::uint32_t format_version_of(const Level& level) {
  const auto affects_movement = [](const LevelDevice& device) {
    return device.role != Role::pickup && device.role != Role::switch_zone;
  };
  const auto spins = [](const Platform& platform) { return platform.spin != 0; };
  const auto is_plain = [](const Crate& crate) {
    return crate.shape == ShapeKind::box && crate.material == BodyMaterial{};
  };
  const bool needs_version_2 = std::ranges::any_of(level.devices, affects_movement) ||
                               std::ranges::any_of(level.platforms, spins) ||
                               !std::ranges::all_of(level.crates, is_plain) ||
                               !level.moving_hazards.empty() || !level.joints.empty();
  return needs_version_2 ? 2 : 1;
}

std::vector<std::uint8_t> level_to_bytes(const Level& level) {
  Builder builder;
  ShapeWriter shapes;
  std::vector<std::uint8_t> roles;
  std::vector<float> speeds;
  for (const Piece& piece : level.terrain) {
    shapes.add({&piece.shape, 1});
    roles.push_back(static_cast<std::uint8_t>(piece.role));
    if (has_speed(piece.role)) speeds.push_back(piece.speed);
  }
  Tables<schema::Zone> zones;
  for (const Zone& zone : level.zones) {
    const schema::Point target = to_point(zone.target);
    zones.push_back(schema::CreateZoneDirect(builder, static_cast<std::uint8_t>(zone.role),
                                             shapes.add(zone.shapes), &target, zone.name.c_str(),
                                             zone.object));
  }
  Tables<schema::Platform> platforms;
  std::vector<schema::Point> path_points;
  for (const Platform& platform : level.platforms) {
    platforms.push_back(write_platform(builder, platform, shapes, path_points));
  }
  shapes.add(level.decorations);

  std::vector<schema::Crate> crates;
  for (const Crate& crate : level.crates) {
    crates.emplace_back(to_point(crate.position), to_point(crate.size), crate.angle, crate.tag);
  }
  std::vector<schema::Point> spawns;
  add_points(spawns, level.spawns);
  Tables<schema::Setting> settings;
  for (const SettingChange& change : level.settings) {
    settings.push_back(
        schema::CreateSettingDirect(builder, change.key.c_str(), change.value.c_str()));
  }

  const auto mechanics = write_mechanics(builder, level);
  const auto drawing = write_drawing(builder, level);
  const schema::Point size = to_point(level.size);
  schema::FinishLevelBuffer(
      builder, schema::CreateLevelDirect(builder, format_version_of(level), level.name.c_str(),
                                         &size, &shapes.point_counts, &shapes.points, &roles,
                                         &speeds, &zones, &platforms, &path_points, &crates,
                                         &spawns, &settings, mechanics, drawing));
  return bytes_of(builder);
}

Level level_from_bytes(std::span<const std::uint8_t> bytes) {
  const auto& stored =
      verified<schema::Level>(bytes, schema::LevelIdentifier(), level_format_version);
  TextReader texts(bytes.size());
  Level level{.name = texts.take(stored.name()), .size = to_vector(stored.size())};
  ShapeReader shapes(stored.shape_point_counts(), stored.shape_points());

  ListReader speeds(stored.terrain_speeds());
  for (ListReader roles(stored.terrain_roles()); !roles.done();) {
    const auto role = static_cast<Role>(roles.take());
    level.terrain.push_back({shapes.take(), role, has_speed(role) ? speeds.take() : 0});
  }
  for (ListReader zones(stored.zones(), level_limit::zones); !zones.done();) {
    const schema::Zone& zone = *zones.take();
    level.zones.push_back({static_cast<Role>(zone.role()), shapes.take(zone.shape_count()),
                           to_vector(zone.target()), texts.take(zone.name()), zone.object()});
  }
  ListReader path_points(stored.path_points());
  for (ListReader platforms(stored.platforms(), level_limit::platforms); !platforms.done();) {
    level.platforms.push_back(read_platform(*platforms.take(), shapes, path_points));
  }
  while (!shapes.done()) level.decorations.push_back(shapes.take());

  for (ListReader crates(stored.crates(), level_limit::crates); !crates.done();) {
    const schema::Crate& crate = *crates.take();
    level.crates.push_back(
        {to_vector(&crate.position()), to_vector(&crate.size()), crate.angle(), crate.tag()});
  }
  for (ListReader spawns(stored.spawns(), level_limit::spawns); !spawns.done();) {
    level.spawns.push_back(to_vector(spawns.take()));
  }
  for (ListReader settings(stored.settings(), level_limit::settings); !settings.done();) {
    const schema::Setting& setting = *settings.take();
    level.settings.push_back({texts.take(setting.key()), texts.take(setting.value())});
  }
  if (const auto* mechanics = stored.mechanics()) read_mechanics(*mechanics, texts, level);
  if (const auto* drawing = stored.drawing()) read_drawing(*drawing, texts, level);
  if (stored.format_version() != format_version_of(level)) refuse_damaged();
  return level;
}

std::vector<std::uint8_t> secrets_to_bytes(const Level& level) {
  Builder builder;
  Tables<schema::Property> properties;
  std::vector<std::uint32_t> owners;
  for (std::uint32_t index = 0; index < level.objects.size(); ++index) {
    for (const ObjectProperty& property : level.objects[index].properties) {
      if (!property.secret) continue;
      properties.push_back(write_property(builder, property));
      owners.push_back(index);
    }
  }
  if (properties.empty()) return {};
  builder.Finish(schema::CreateSecretsDirect(builder, secrets_format_version, &properties, &owners),
                 secrets_identifier);
  return bytes_of(builder);
}

void add_secrets(std::span<const std::uint8_t> bytes, Level& level) {
  if (bytes.empty()) return;
  const auto& stored = verified<schema::Secrets>(bytes, secrets_identifier, secrets_format_version);
  TextReader texts(bytes.size());
  ListReader owners(stored.objects());
  for (ListReader properties(stored.properties(), level_limit::properties); !properties.done();) {
    const std::uint32_t owner = owners.take();
    if (owner >= level.objects.size()) refuse_damaged();
    ObjectProperty property = read_property(*properties.take(), texts);
    property.secret = true;
    level.objects[owner].properties.push_back(std::move(property));
  }
}

}  // namespace seamless::sim
