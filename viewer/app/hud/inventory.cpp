#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {

void paint_carried(Canvas& canvas, const Scene& scene) {
  constexpr float size = 14;
  constexpr std::size_t most_shown = 8;
  std::string line;
  std::size_t shown = 0;
  for (const auto& [kind, count] : scene.carried) {
    if (count == 0 || ++shown > most_shown) continue;
    line += fmt::format("{}{} × {}", line.empty() ? "" : "    ", fitted(canvas, kind, size, 120),
                        count);
  }
  if (line.empty()) return;
  const float half_width = canvas.text_width(line, size) / 2 + 14;
  paint_label(canvas, line, {canvas.size().x - margin - half_width, canvas.size().y - 112}, size,
              palette::coin);
}

}  // namespace seamless::play
