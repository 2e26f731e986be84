#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include <seamless/sim/geometry.hpp>

#include "paint/palette.hpp"

namespace seamless::play {

using sim::Box;
using sim::Vec2;

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  float size = 15;
  Colour colour = palette::text;
  Align align = Align::left;
};

/// A window to draw flat shapes, images and text in. It is 720 units high at any size, with y down.
class Canvas {
 public:
  using ImageId = std::size_t;
  struct ImageCorner {
    Vec2 place;
    /// In the image's pixels.
    Vec2 source;
  };

  /// With no `font`, it looks for one of the system's. Throws std::runtime_error.
  Canvas(int width_px, int height_px, const std::filesystem::path& font);
  ~Canvas();

  Vec2 size() const;
  void toggle_fullscreen();
  /// Shows what was drawn, and waits for the display.
  void present();

  /// A convex shape with hard edges, which leave no seam between neighbours.
  void tile(std::span<const Vec2> points, Colour colour);
  /// A convex shape with smooth edges.
  void fill(std::span<const Vec2> points, Colour colour);
  void rectangle(const Box& box, Colour colour, float corner_radius = 0);
  void ellipse(Vec2 centre, Vec2 radii, Colour colour);
  void ring(Vec2 centre, float radius, float width, Colour colour);
  void line(Vec2 from, Vec2 to, float width, Colour colour);
  void gradient(const Box& box, Colour top, Colour bottom);

  /// A PNG, which is read only once. Throws std::runtime_error.
  ImageId load_image(const std::filesystem::path& file);
  void forget_images();
  /// The corners go round in order. Pixels stay sharp.
  void image(ImageId id, std::span<const ImageCorner, 4> corners, float opacity);

  /// One line, whose middle is at the height of `anchor`.
  void text(const std::string& line, Vec2 anchor, const TextStyle& style);
  float text_width(const std::string& line, float size);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace seamless::play
