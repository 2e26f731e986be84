// What is drawn over the world.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "paint/brush.hpp"
#include "scene.hpp"

namespace seamless::play {

/// From the window's edge.
constexpr float margin = 16;
constexpr float panel_radius = 10;

/// "1:05", with a point and so many decimals.
std::string clock_text(double seconds, int decimals);
/// Cuts `text` short with an ellipsis, between characters, if it is wider than `width`.
std::string fitted(Canvas& canvas, std::string text, float size, float width);
/// One line on a panel of its own size. Returns the panel.
Box paint_label(Canvas& canvas, const std::string& text, Vec2 centre, float size, Colour colour);
void paint_progress(Canvas& canvas, const Box& box, double share);
void paint_shout(Canvas& canvas, const std::string& text, float strength);

struct BoardRow {
  sim::PlayerId id = sim::no_body;
  std::size_t rank = 0;
  std::string text;
  bool is_out = false;
};
/// The first few and `followed`, in a corner. And all of them, in the middle.
void paint_leaders(Canvas& canvas, const Scene& scene, std::vector<BoardRow> rows,
                   sim::PlayerId followed);
void paint_standings(Canvas& canvas, const Scene& scene, const std::vector<BoardRow>& rows,
                     const std::string& title, const std::string& footer);

void paint_title(Canvas& canvas, const Scene& scene);
/// The keys that do something just now, and whom a spectator follows.
void paint_controls(Canvas& canvas, const Scene& scene, sim::PlayerId followed, bool on_gamepad);
/// The pickups that the followed player has taken.
void paint_carried(Canvas& canvas, const Scene& scene);
void paint_link(Canvas& canvas, const Scene& scene, const client::LinkStats& link);
void paint_playback(Canvas& canvas, const Playback& playback);
void paint_banner(Canvas& canvas, const Banner& banner);
void paint_race(const Brush& brush, const Scene& scene, sim::PlayerId followed);
/// What a game publishes under the keys `hud.*`.
void paint_published(Canvas& canvas, const Scene& scene, sim::PlayerId followed);

/// The last few things that happened in the room.
class Feed {
 public:
  void update(const Scene& scene, float elapsed_s);
  void paint(Canvas& canvas) const;

 private:
  struct Line {
    std::string text;
    float left_s;
  };

  std::deque<Line> lines_;
  float since_stage_s_ = 0;
};

}  // namespace seamless::play
