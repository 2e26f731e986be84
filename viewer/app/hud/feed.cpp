#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

constexpr std::size_t max_lines = 5;
constexpr std::size_t max_line_bytes = 200;
constexpr float life_s = 5;
/// Those who are already in the room all join at the start of a match, which is no news.
constexpr float roll_call_s = 1;

bool is_text(const std::string& bytes) {
  return bytes.size() <= max_line_bytes &&
         std::ranges::none_of(bytes, [](unsigned char byte) { return byte < ' '; });
}

/// Empty for what is not worth a line.
std::string describe(const client::Notice& notice, bool in_roll_call) {
  using enum client::Notice::Kind;
  const std::string name = notice.player.name.empty() ? "A player" : notice.player.name;
  if (notice.kind == joined && !in_roll_call) return name + " joined";
  if (notice.kind == left) return name + " left";
  if (notice.kind == message && is_text(notice.text)) return notice.text;
  if (notice.kind == result) return notice.result.summary.substr(0, max_line_bytes);
  if (notice.kind == draining) {
    return fmt::format("The server stops after this match, in {} at most",
                       clock_text(notice.seconds, 0));
  }
  return {};
}

}  // namespace

void Feed::update(const Scene& scene, float elapsed_s) {
  since_stage_s_ += elapsed_s;
  for (Line& line : lines_) line.left_s -= elapsed_s;
  for (const client::Notice& notice : scene.notices) {
    if (notice.kind == client::Notice::Kind::stage) since_stage_s_ = 0;
    std::string text = describe(notice, since_stage_s_ < roll_call_s);
    if (!text.empty()) lines_.push_front({std::move(text), life_s});
  }
  while (lines_.size() > max_lines || (!lines_.empty() && lines_.back().left_s <= 0)) {
    lines_.pop_back();
  }
}

void Feed::paint(Canvas& canvas) const {
  constexpr float size = 13;
  float y = canvas.size().y - 112;
  for (const Line& line : lines_) {
    const std::string text = fitted(canvas, line.text, size, 440);
    const float half_width = canvas.text_width(text, size) / 2 + size * 0.8F;
    y -= paint_label(canvas, text, {margin + half_width, y}, size, palette::text.faded(line.left_s))
             .size()
             .y +
         4;
  }
}

}  // namespace seamless::play
