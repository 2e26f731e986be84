// A folder of level files for one test, and short ways to write maps and to look at levels.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <seamless/importer/import.hpp>

namespace seamless::sim {

inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
  return out << point.x << ',' << point.y;
}
inline std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << box.min << " to " << box.max;
}
inline std::ostream& operator<<(std::ostream& out, Role role) { return out << name(role); }

}  // namespace seamless::sim

namespace seamless::importer {

inline void expect_in(const std::string& text, const std::string& part) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text);
}

class LevelFiles : public testing::Test {
 protected:
  LevelFiles() {
    std::string pattern = std::filesystem::temp_directory_path() / "seamless-levels-XXXXXX";
    folder = mkdtemp(pattern.data());
  }
  ~LevelFiles() override { std::filesystem::remove_all(folder); }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  /// The file has no extension, since only its content should count.
  ImportedLevel import(std::string_view text, const ImportOptions& options = {}) const {
    return import_level(write("map", text), options);
  }
  Level load(std::string_view text) const { return import(text).compiled->level; }
  /// One to a line.
  std::string warnings_of(std::string_view text, const ImportOptions& options = {}) const {
    std::string lines;
    for (const std::string& warning : import(text, options).warnings) lines += warning + '\n';
    return lines;
  }
  void set_override(std::string_view text) const { write("map.seamless.toml", text); }

  /// Expects the text to be refused, in words that name the file and hold all of `parts`.
  void expect_refusal(std::string_view text, const std::vector<std::string>& parts) const {
    try {
      import(text);
      ADD_FAILURE() << "loaded, but should have been refused with: " << parts.back();
    } catch (const LevelError& error) {
      expect_in(error.what(), folder / "map");
      for (const std::string& part : parts) expect_in(error.what(), part);
    }
  }

  std::filesystem::path folder;
};

/// A map with tiles of 10 pixels.
inline std::string tmx(std::string_view content, int width = 4, int height = 2) {
  return fmt::format("<map width='{}' height='{}' tilewidth='10' tileheight='10'>{}</map>", width,
                     height, content);
}

inline std::string tileset(std::string_view tiles, std::string_view attributes = "") {
  return fmt::format("<tileset firstgid='1' tilewidth='10' tileheight='10' {}>{}</tileset>",
                     attributes, tiles);
}

inline std::string layer(std::string_view name, std::string_view csv, std::string_view more = "") {
  return fmt::format(R"(<layer name="{}">{}<data encoding="csv">{}</data></layer>)", name, more,
                     csv);
}

inline std::string objects(std::string_view name, std::string_view content) {
  return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, content);
}

inline std::string properties(const std::vector<std::pair<std::string, std::string>>& pairs) {
  std::string text;
  for (const auto& [key, value] : pairs)
    text += fmt::format("<property name='{}' value='{}'/>", key, value);
  return "<properties>" + text + "</properties>";
}

/// A map from a picture: # solid, - one-way, ^ hazard, H ladder, S spawn, G goal.
inline std::string drawn(const std::vector<std::string>& rows) {
  constexpr std::string_view legend = " #-^HSG";
  std::string tiles;
  int id = 0;
  for (const char* role : {"solid", "one_way", "hazard", "ladder", "spawn", "goal"}) {
    tiles += fmt::format("<tile id='{}' type='{}'/>", id++, role);
  }
  std::string csv;
  for (const std::string& row : rows) {
    for (const char cell : row) csv += std::to_string(legend.find(cell)) + ',';
  }
  return tmx(tileset(tiles) + layer("tiles", csv), static_cast<int>(rows[0].size()),
             static_cast<int>(rows.size()));
}

inline std::vector<Polygon> shapes_of(const Level& level, Role role) {
  std::vector<Polygon> shapes;
  for (const Piece& piece : level.terrain) {
    if (piece.role == role) shapes.push_back(piece.shape);
  }
  for (const Zone& zone : level.zones) {
    if (zone.role == role) shapes.insert(shapes.end(), zone.shapes.begin(), zone.shapes.end());
  }
  return shapes;
}

using Boxes = std::vector<Box>;

inline Boxes boxes_of(const Level& level, Role role = Role::solid) {
  Boxes boxes;
  for (const Polygon& shape : shapes_of(level, role)) boxes.push_back(shape.bounds());
  return boxes;
}

inline double area_of(const Level& level, Role role = Role::solid) {
  double area = 0;
  for (const Polygon& shape : shapes_of(level, role)) {
    for (std::size_t index = 2; index < shape.count; ++index) {
      area +=
          cross(shape.points[index - 1] - shape.points[0], shape.points[index] - shape.points[0]) /
          2;
    }
  }
  return area;
}

inline bool covers(const Polygon& shape, Vec2 point) {
  Vec2 from = shape.vertices().back();
  for (const Vec2 to : shape.vertices()) {
    if (cross(to - from, point - from) < 0) return false;
    from = to;
  }
  return true;
}

/// Decoration where there is no terrain and no zone.
inline Role role_at(const Level& level, Vec2 point) {
  for (int role = 0; role < static_cast<int>(Role::decoration); ++role) {
    for (const Polygon& shape : shapes_of(level, static_cast<Role>(role))) {
      if (covers(shape, point)) return static_cast<Role>(role);
    }
  }
  return Role::decoration;
}

}  // namespace seamless::importer
