#include "sim/level/encoding.hpp"

#include <fmt/core.h>
#include <level_generated.h>

#include "sim/level/compiled_level.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

schema::Point to_point(Vec2 vector) { return {vector.x, vector.y}; }
Vec2 to_vector(const schema::Point* point) {
  return point != nullptr ? Vec2{point->x(), point->y()} : Vec2{};
}

struct ShapeWriter {
  std::vector<std::uint8_t> point_counts;
  std::vector<schema::Point> points;

  std::uint32_t add(std::span<const Polygon> shapes) {
    for (const Polygon& shape : shapes) {
      const std::array corners{shape.points[0], shape.points[2]};
      const bool is_box = shape == Polygon::of({corners[0], corners[1]});
      const std::span<const Vec2> kept = is_box ? corners : shape.vertices();
      point_counts.push_back(static_cast<std::uint8_t>(kept.size()));
      for (const Vec2 point : kept) points.push_back(to_point(point));
    }
    return static_cast<std::uint32_t>(shapes.size());
  }
};

[[noreturn]] void refuse_damaged() { throw LevelError("the compiled level is damaged"); }

/// Takes the elements of a list, which may be absent, one after another.
template <typename Element>
class ListReader {
 public:
  explicit ListReader(const flatbuffers::Vector<Element>* list,
                      std::size_t limit = max_compiled_level_bytes)
      : list_(list), size_(list != nullptr ? list->size() : 0) {
    if (size_ > limit) refuse_damaged();
  }

  bool done() const { return next_ == size_; }
  auto take() {
    if (done()) refuse_damaged();
    return list_->Get(next_++);
  }

 private:
  const flatbuffers::Vector<Element>* list_;
  flatbuffers::uoffset_t size_;
  flatbuffers::uoffset_t next_ = 0;
};

class ShapeReader {
 public:
  explicit ShapeReader(const schema::Level& stored)
      : counts_(stored.shape_point_counts(), level_limit::shapes), points_(stored.shape_points()) {}

  bool done() const { return counts_.done(); }

  Polygon take() {
    Polygon shape{.count = counts_.take()};
    if (shape.count > Polygon::max_vertices) refuse_damaged();
    for (std::size_t index = 0; index < shape.count; ++index) {
      shape.points[index] = to_vector(points_.take());
    }
    return shape.count == 2 ? Polygon::of({shape.points[0], shape.points[1]}) : shape;
  }

  std::vector<Polygon> take(std::uint32_t count) {
    std::vector<Polygon> shapes;
    while (shapes.size() < count) shapes.push_back(take());
    return shapes;
  }

 private:
  ListReader<std::uint8_t> counts_;
  ListReader<const schema::Point*> points_;
};

std::string read_text(const flatbuffers::String* text) {
  if (text == nullptr) return {};
  if (text->size() > level_limit::name_bytes) refuse_damaged();
  return text->str();
}

const schema::Level& verified(std::span<const std::uint8_t> bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  if (!schema::VerifyLevelBuffer(verifier)) refuse_damaged();
  const schema::Level& stored = *schema::GetLevel(bytes.data());
  if (stored.format_version() != level_format_version) {
    throw LevelError(fmt::format(
        "the compiled level has format version {}, and this release reads version {}: upgrade",
        stored.format_version(), level_format_version));
  }
  return stored;
}

}  // namespace

std::vector<std::uint8_t> level_to_bytes(const Level& level) {
  flatbuffers::FlatBufferBuilder builder;
  ShapeWriter shapes;
  std::vector<std::uint8_t> roles;
  std::vector<float> speeds;
  for (const Piece& piece : level.terrain) {
    shapes.add({&piece.shape, 1});
    roles.push_back(static_cast<std::uint8_t>(piece.role));
    if (has_speed(piece.role)) speeds.push_back(piece.speed);
  }
  std::vector<flatbuffers::Offset<schema::Zone>> zones;
  for (const Zone& zone : level.zones) {
    const schema::Point target = to_point(zone.target);
    zones.push_back(schema::CreateZoneDirect(builder, static_cast<std::uint8_t>(zone.role),
                                             shapes.add(zone.shapes), &target, zone.name.c_str()));
  }
  std::vector<flatbuffers::Offset<schema::Platform>> platforms;
  std::vector<schema::Point> path_points;
  for (const Platform& platform : level.platforms) {
    for (const Vec2 offset : platform.path) path_points.push_back(to_point(offset));
    platforms.push_back(schema::CreatePlatform(builder, shapes.add(platform.shapes),
                                               static_cast<std::uint32_t>(platform.path.size()),
                                               platform.speed, platform.loops, platform.one_way));
  }
  shapes.add(level.decorations);

  std::vector<schema::Crate> crates;
  for (const Crate& crate : level.crates) {
    crates.emplace_back(to_point(crate.position), to_point(crate.size), crate.angle, crate.tag);
  }
  std::vector<schema::Point> spawns;
  for (const Vec2 spawn : level.spawns) spawns.push_back(to_point(spawn));
  std::vector<flatbuffers::Offset<schema::Setting>> settings;
  for (const SettingChange& change : level.settings) {
    settings.push_back(
        schema::CreateSettingDirect(builder, change.key.c_str(), change.value.c_str()));
  }

  const schema::Point size = to_point(level.size);
  schema::FinishLevelBuffer(
      builder,
      schema::CreateLevelDirect(builder, level_format_version, level.name.c_str(), &size,
                                &shapes.point_counts, &shapes.points, &roles, &speeds, &zones,
                                &platforms, &path_points, &crates, &spawns, &settings));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

Level level_from_bytes(std::span<const std::uint8_t> bytes) {
  const schema::Level& stored = verified(bytes);
  Level level{.name = read_text(stored.name()), .size = to_vector(stored.size())};
  ShapeReader shapes(stored);

  ListReader speeds(stored.terrain_speeds());
  for (ListReader roles(stored.terrain_roles()); !roles.done();) {
    const auto role = static_cast<Role>(roles.take());
    level.terrain.push_back({shapes.take(), role, has_speed(role) ? speeds.take() : 0});
  }
  for (ListReader zones(stored.zones(), level_limit::zones); !zones.done();) {
    const schema::Zone& zone = *zones.take();
    level.zones.push_back({static_cast<Role>(zone.role()), shapes.take(zone.shape_count()),
                           to_vector(zone.target()), read_text(zone.name())});
  }
  ListReader path_points(stored.path_points());
  for (ListReader platforms(stored.platforms(), level_limit::platforms); !platforms.done();) {
    const schema::Platform& platform = *platforms.take();
    std::vector<Vec2> path;
    while (path.size() < platform.path_length()) path.push_back(to_vector(path_points.take()));
    level.platforms.push_back({shapes.take(platform.shape_count()), std::move(path),
                               platform.speed(), platform.loops(), platform.one_way()});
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
    level.settings.push_back({read_text(setting.key()), read_text(setting.value())});
  }
  return level;
}

}  // namespace seamless::sim
