// What the writers and readers of all parts of level.fbs share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <level_generated.h>

#include "sim/level/compiled_level.hpp"

namespace seamless::sim::encoding {

using Builder = flatbuffers::FlatBufferBuilder;
template <typename Table>
using Tables = std::vector<flatbuffers::Offset<Table>>;

[[noreturn]] void refuse_damaged();

inline schema::Point to_point(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 to_vector(const schema::Point* point) {
  return point != nullptr ? Vec2{point->x(), point->y()} : Vec2{};
}

/// A point as an argument of a `Create` function, which leaves it out if it is 0, 0.
class PointField {
 public:
  explicit PointField(Vec2 vector) : point_(to_point(vector)) {}
  const schema::Point* get() const { return to_vector(&point_) != Vec2{} ? &point_ : nullptr; }

 private:
  schema::Point point_;
};

/// A text as an argument of a `Create` function, which leaves it out if it is empty.
inline const char* text_field(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}

/// Appends the points, and returns their number.
std::uint32_t add_points(std::vector<schema::Point>& list, std::span<const Vec2> points);

struct ShapeWriter {
  std::vector<std::uint8_t> point_counts;
  std::vector<schema::Point> points;

  /// Returns their number.
  std::uint32_t add(std::span<const Polygon> shapes);
};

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

using PointReader = ListReader<const schema::Point*>;
std::vector<Vec2> take_points(PointReader& list, std::uint32_t count);

class ShapeReader {
 public:
  ShapeReader(const flatbuffers::Vector<std::uint8_t>* counts,
              const flatbuffers::Vector<const schema::Point*>* points);

  bool done() const { return counts_.done(); }
  Polygon take();
  std::vector<Polygon> take(std::uint32_t count);

 private:
  ListReader<std::uint8_t> counts_;
  PointReader points_;
};

/// Refuses to read more text than a buffer has bytes, which only shared strings could make it do.
class TextReader {
 public:
  explicit TextReader(std::size_t buffer_bytes) : bytes_left_(buffer_bytes) {}
  std::string take(const flatbuffers::String* text);

 private:
  std::size_t bytes_left_;
};

flatbuffers::Offset<schema::Platform> write_platform(Builder& builder, const Platform& platform,
                                                     ShapeWriter& shapes,
                                                     std::vector<schema::Point>& path_points);
Platform read_platform(const schema::Platform& stored, ShapeReader& shapes,
                       PointReader& path_points);

/// Null for a level that has nothing to put there.
flatbuffers::Offset<schema::Mechanics> write_mechanics(Builder& builder, const Level& level);
/// The level must have its crates already.
void read_mechanics(const schema::Mechanics& stored, TextReader& texts, Level& level);

/// Null for a level that has nothing to put there.
flatbuffers::Offset<schema::Drawing> write_drawing(Builder& builder, const Level& level);
void read_drawing(const schema::Drawing& stored, TextReader& texts, Level& level);

flatbuffers::Offset<schema::Property> write_property(Builder& builder,
                                                     const ObjectProperty& property);
ObjectProperty read_property(const schema::Property& stored, TextReader& texts);

}  // namespace seamless::sim::encoding
