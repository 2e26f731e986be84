#include <sstream>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "hud/hud.hpp"

namespace seamless::play {
namespace {

struct Control {
  std::string key;
  std::string pad;
  std::string meaning;
};

/// A line of `hud.keys` is the names of some buttons, "=" and what they do.
Control published_control(std::string_view line) {
  static const std::vector<Control> buttons{
      {"←", "←", "left"},     {"→", "→", "right"},    {"↑", "↑", "up"}, {"↓", "↓", "down"},
      {"Space", "A", "jump"}, {"Shift", "X", "dash"}, {"C", "B", "a"},  {"V", "Y", "b"}};
  constexpr std::size_t longest = 60;
  line = line.substr(0, longest);
  const std::size_t equals = std::min(line.find('='), line.size());
  Control control{.meaning = std::string(line.substr(std::min(equals + 1, line.size())))};
  std::istringstream names{std::string(line.substr(0, equals))};
  for (std::string name; names >> name;) {
    const auto button = std::ranges::find(buttons, name, &Control::meaning);
    control.key +=
        (control.key.empty() ? "" : " ") + (button != buttons.end() ? button->key : name);
    control.pad +=
        (control.pad.empty() ? "" : " ") + (button != buttons.end() ? button->pad : name);
  }
  return control;
}

std::vector<Control> controls_for(const Scene& scene) {
  const Control overlay{"F1", "Back", "network"};
  if (scene.playback) {
    return {{"Space", "A", "pause"},
            {"← →", "← →", "seek"},
            {"↑ ↓", "↑ ↓", "speed"},
            {"Tab", "RB", "next player"},
            {"Home", "Y", "restart"}};
  }
  if (scene.find_body(scene.player) == nullptr) return {{"← →", "← →", "change player"}, overlay};
  std::vector<Control> controls{
      {"← →", "Stick", "run"}, {"Space", "A", "jump"}, {"Shift", "X", "dash"}};
  const std::vector<std::string_view> own = scene.lines_of("hud.keys");
  for (const std::string_view line : own) controls.push_back(published_control(line));
  if (own.empty())
    controls.insert(controls.end(), {{"↑ ↓", "↑ ↓", "climb"}, {"↓ Space", "↓ A", "drop"}});
  if (scene.input.aim) controls.push_back({"Mouse", "Right stick", "aim"});
  if (scene.input.aim && own.empty()) controls.push_back({"C V", "B Y", "act"});
  controls.push_back(overlay);
  return controls;
}

std::vector<std::string> wrapped(Canvas& canvas, const std::string& text, float size, float width) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() && canvas.text_width(lines.back() + ' ' + word, size) <= width) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(fitted(canvas, word, size, width));
    }
  }
  return lines;
}

std::string position_text(const sim::Body* body) {
  return body != nullptr ? fmt::format("{:.2f}, {:.2f}", body->position.x, body->position.y) : "–";
}

}  // namespace

void paint_title(Canvas& canvas, const Scene& scene) {
  const std::string level = fitted(canvas, scene.level->name, 17, 260);
  const std::string room = fmt::format("{} · {} player{}", fitted(canvas, scene.room, 12, 180),
                                       scene.names.size(), scene.names.size() == 1 ? "" : "s");
  const float width = std::max(canvas.text_width(level, 17), canvas.text_width(room, 12)) + 28;
  canvas.rectangle({{margin, margin}, {margin + width, margin + 56}}, palette::panel, panel_radius);
  canvas.text(level, {margin + 14, margin + 19}, {17});
  canvas.text(room, {margin + 14, margin + 40}, {12, palette::quiet_text});
}

void paint_controls(Canvas& canvas, const Scene& scene, sim::PlayerId followed, bool on_gamepad) {
  constexpr float size = 13;
  constexpr float padding = 7;
  const std::vector<Control> controls = controls_for(scene);
  const auto key_of = [&](const Control& each) { return on_gamepad ? each.pad : each.key; };
  float width = padding;
  for (const Control& each : controls) {
    width +=
        canvas.text_width(key_of(each), size) + canvas.text_width(each.meaning, size) + 5 * padding;
  }

  const Vec2 centre{canvas.size().x / 2, canvas.size().y - 28};
  canvas.rectangle(Box::around(centre, {width, 36}), palette::panel, panel_radius);
  float x = centre.x - width / 2 + padding;
  for (const Control& each : controls) {
    const float key_width = canvas.text_width(key_of(each), size) + 2 * padding;
    canvas.rectangle({{x, centre.y - 11}, {x + key_width, centre.y + 11}},
                     palette::white.faded(0.16F), 5);
    canvas.text(key_of(each), {x + padding, centre.y}, {size});
    x += key_width + padding;
    canvas.text(each.meaning, {x, centre.y}, {size, palette::quiet_text});
    x += canvas.text_width(each.meaning, size) + 2 * padding;
  }

  if (followed != scene.player && scene.find_body(followed) != nullptr) {
    paint_label(canvas, "Watching " + scene.name_of(followed),
                centre - Vec2{0, scene.playback ? 84.0F : 42.0F}, 14, scene.colour_of(followed));
  }
}

void paint_link(Canvas& canvas, const Scene& scene, const client::LinkStats& link) {
  const std::vector<std::pair<const char*, std::string>> rows{
      {"Round trip", fmt::format("{:.0f} ± {:.0f} ms", link.round_trip_ms, link.jitter_ms)},
      {"Loss", fmt::format("{:.1f}%", link.loss_percent)},
      {"Down", fmt::format("{:.1f} kB/s", link.down_bytes_per_s / 1000)},
      {"Up", fmt::format("{:.1f} kB/s", link.up_bytes_per_s / 1000)},
      {"Interpolation", fmt::format("{:.0f} ms", link.interpolation_delay_ms)},
      {"Late inputs", fmt::format("{} of {}", link.inputs_missed, link.inputs)},
      {"Predicted", position_text(scene.find_body(scene.player))},
      {"Server", position_text(scene.confirmed ? &*scene.confirmed : nullptr)}};
  constexpr float figure_height = 21;
  const Vec2 corner{margin, margin + 66};
  const Box box{corner, corner + Vec2{250, static_cast<float>(rows.size()) * figure_height + 18}};
  canvas.rectangle(box, palette::panel, panel_radius);
  float y = corner.y + 19;
  for (const auto& [name, value] : rows) {
    canvas.text(name, {box.min.x + 14, y}, {13, palette::quiet_text});
    canvas.text(value, {box.max.x - 14, y}, {13, palette::text, Align::right});
    y += figure_height;
  }
}

void paint_playback(Canvas& canvas, const Playback& playback) {
  const Box box = Box::around({canvas.size().x / 2, canvas.size().y - 70}, {640, 36});
  const float y = box.centre().y;
  canvas.rectangle(box, palette::panel, panel_radius);
  canvas.text(playback.paused ? "Paused" : fmt::format("{}×", playback.speed), {box.min.x + 44, y},
              {14, palette::gold, Align::centre});
  paint_progress(canvas, {{box.min.x + 88, y - 3}, {box.max.x - 132, y + 3}},
                 playback.length_s > 0 ? playback.position_s / playback.length_s : 1);
  canvas.text(clock_text(playback.position_s, 0) + " / " + clock_text(playback.length_s, 0),
              {box.max.x - 14, y}, {14, palette::text, Align::right});
}

void paint_banner(Canvas& canvas, const Banner& banner) {
  constexpr float width = 560;
  constexpr float line_height = 24;
  const std::vector<std::string> lines = wrapped(canvas, banner.detail, 16, width - 60);
  const bool has_footer = !banner.hint.empty() || banner.progress;
  const float height = 84 + static_cast<float>(lines.size()) * line_height + (has_footer ? 32 : 0);
  const Box box = Box::around(canvas.size() * 0.5F, {width, height});
  canvas.rectangle({{}, canvas.size()}, palette::ink.faded(0.45F));
  canvas.rectangle(box, {palette::panel.rgb, 0.94F}, 16);

  Vec2 next{box.centre().x, box.min.y + 42};
  canvas.text(fitted(canvas, banner.title, 24, width - 40), next,
              {24, palette::text, Align::centre});
  next.y += 12;
  for (const std::string& line : lines) {
    next.y += line_height;
    canvas.text(line, next, {16, palette::quiet_text, Align::centre});
  }
  next.y += 32;
  canvas.text(banner.hint, next, {14, palette::gold, Align::centre});
  if (banner.progress)
    paint_progress(canvas, Box::around(next, {width - 120, 8}), *banner.progress);
}

}  // namespace seamless::play
