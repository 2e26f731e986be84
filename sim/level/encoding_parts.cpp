#include "sim/level/encoding_parts.hpp"

#include <array>

#include "sim/level/validate.hpp"

namespace seamless::sim::encoding {

void refuse_damaged() { throw LevelError("the compiled level is damaged"); }

std::uint32_t add_points(std::vector<schema::Point>& list, std::span<const Vec2> points) {
  for (const Vec2 point : points) list.push_back(to_point(point));
  return static_cast<std::uint32_t>(points.size());
}

std::vector<Vec2> take_points(PointReader& list, std::uint32_t count) {
  std::vector<Vec2> points;
  while (points.size() < count) points.push_back(to_vector(list.take()));
  return points;
}

std::uint32_t ShapeWriter::add(std::span<const Polygon> shapes) {
  for (const Polygon& shape : shapes) {
    const std::array corners{shape.points[0], shape.points[2]};
    const bool is_box = shape == Polygon::of({corners[0], corners[1]});
    const std::span<const Vec2> kept = is_box ? corners : shape.vertices();
    point_counts.push_back(static_cast<std::uint8_t>(add_points(points, kept)));
  }
  return static_cast<std::uint32_t>(shapes.size());
}

ShapeReader::ShapeReader(const flatbuffers::Vector<std::uint8_t>* counts,
                         const flatbuffers::Vector<const schema::Point*>* points)
    : counts_(counts, level_limit::shapes), points_(points) {}

Polygon ShapeReader::take() {
  Polygon shape{.count = counts_.take()};
  if (shape.count > Polygon::max_vertices) refuse_damaged();
  for (std::size_t index = 0; index < shape.count; ++index) {
    shape.points[index] = to_vector(points_.take());
  }
  return shape.count == 2 ? Polygon::of({shape.points[0], shape.points[1]}) : shape;
}

std::vector<Polygon> ShapeReader::take(std::uint32_t count) {
  std::vector<Polygon> shapes;
  while (shapes.size() < count) shapes.push_back(take());
  return shapes;
}

std::string TextReader::take(const flatbuffers::String* text) {
  if (text == nullptr) return {};
  if (text->size() > bytes_left_) refuse_damaged();
  bytes_left_ -= text->size();
  return text->str();
}

flatbuffers::Offset<schema::Platform> write_platform(Builder& builder, const Platform& platform,
                                                     ShapeWriter& shapes,
                                                     std::vector<schema::Point>& path_points) {
  return schema::CreatePlatform(builder, shapes.add(platform.shapes),
                                add_points(path_points, platform.path), platform.speed,
                                platform.loops, platform.one_way, platform.spin,
                                PointField(platform.pivot).get(), platform.object);
}

Platform read_platform(const schema::Platform& stored, ShapeReader& shapes,
                       PointReader& path_points) {
  return {.shapes = shapes.take(stored.shape_count()),
          .path = take_points(path_points, stored.path_length()),
          .speed = stored.speed(),
          .loops = stored.loops(),
          .one_way = stored.one_way(),
          .spin = stored.spin(),
          .pivot = to_vector(stored.pivot()),
          .object = stored.object()};
}

}  // namespace seamless::sim::encoding
