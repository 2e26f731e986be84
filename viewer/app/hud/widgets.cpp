#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {

std::string clock_text(double seconds, int decimals) {
  const double unit = std::pow(10, decimals);
  const double rounded = std::round(std::max(seconds, 0.0) * unit) / unit;
  return fmt::format("{:.0f}:{:0{}.{}f}", std::floor(rounded / 60), std::fmod(rounded, 60),
                     decimals > 0 ? decimals + 3 : 2, decimals);
}

std::string fitted(Canvas& canvas, std::string text, float size, float width) {
  const float full_width = canvas.text_width(text, size);
  if (full_width <= width) return text;
  auto kept = static_cast<std::size_t>(text.size() * std::max(width - size, 0.0F) / full_width);
  const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (kept > 0 && continues_a_character(text[kept])) --kept;
  text.resize(kept);
  return text + "…";
}

Box paint_label(Canvas& canvas, const std::string& text, Vec2 centre, float size, Colour colour) {
  const Box box = Box::around(centre, {canvas.text_width(text, size) + size * 1.6F, size * 2});
  canvas.rectangle(box, palette::panel.faded(colour.opacity), panel_radius);
  canvas.text(text, centre, {size, colour, Align::centre});
  return box;
}

void paint_shout(Canvas& canvas, const std::string& text, float strength) {
  const Vec2 centre{canvas.size().x / 2, 220};
  canvas.text(text, centre + Vec2{4, 4}, {110, palette::ink.faded(strength), Align::centre});
  canvas.text(text, centre, {110, palette::gold.faded(strength), Align::centre});
}

void paint_progress(Canvas& canvas, const Box& box, double share) {
  const float done = box.size().x * static_cast<float>(std::clamp(share, 0.0, 1.0));
  canvas.rectangle(box, palette::white.faded(0.2F), box.size().y);
  if (done < 1) return;
  canvas.rectangle({box.min, {box.min.x + done, box.max.y}}, palette::gold, box.size().y);
}

}  // namespace seamless::play
