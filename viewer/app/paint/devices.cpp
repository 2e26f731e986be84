#include <algorithm>
#include <cmath>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

using sim::Polygon;
using sim::Role;

/// One device in one frame.
struct Shown {
  const sim::LevelDevice& drawn;
  const sim::DeviceState& state;
  Box box;
  /// A switch and its targets share one.
  Colour circuit;
  double seconds;
  /// Until it next changes, if that is known.
  std::optional<float> left_s;

  /// A floor that is about to go shakes.
  Vec2 tremor() const {
    const bool is_going = drawn.role == Role::crumble && state.active && left_s;
    return {is_going ? 0.05F * static_cast<float>(std::sin(seconds * 70)) : 0, 0};
  }
};

/// A key, a coin, or for any other kind a gem.
void paint_token(const Brush& brush, std::string_view kind, Vec2 centre, float radius) {
  const auto at = [&](float x, float y) { return centre + Vec2{x, y} * radius; };
  const auto is = [&](std::string_view word) { return kind.find(word) != std::string_view::npos; };
  if (is("key")) {
    brush.ring(at(-0.55F, 0), radius * 0.38F, radius * 0.24F, palette::coin);
    brush.line(at(-0.2F, 0), at(1, 0), radius * 0.24F, palette::coin);
    for (const float x : {0.5F, 0.88F})
      brush.line(at(x, 0), at(x, -0.45F), radius * 0.22F, palette::coin);
  } else if (is("coin") || is("pickup")) {
    brush.ellipse(centre, {radius * 0.8F, radius * 0.8F}, palette::coin);
    brush.ring(centre, radius * 0.5F, radius * 0.1F, palette::crate_frame.faded(0.6F));
  } else {
    brush.fill(
        polygon({at(0, -1), at(0.8F, 0.3F), at(0.4F, 0.8F), at(-0.4F, 0.8F), at(-0.8F, 0.3F)}),
        palette::of_class(kind));
    brush.line(at(-0.75F, 0.3F), at(0.75F, 0.3F), radius * 0.1F, palette::white.faded(0.6F));
  }
}

void paint_pickup(const Brush& brush, const Shown& pickup) {
  const float radius = std::min(pickup.box.size().x, pickup.box.size().y) * 0.42F;
  const auto bob = static_cast<float>(std::sin(pickup.seconds * 3 + pickup.box.min.x));
  paint_token(brush, pickup.drawn.kind, pickup.box.centre() + Vec2{0, bob * radius * 0.15F},
              radius);
}

void paint_switch(const Brush& brush, const Shown& button) {
  const Box& box = button.box;
  const float unit = std::min(box.size().y, 1.0F);
  const float top = box.min.y + unit * (button.state.active ? 0.22F : 0.45F);
  const float inset = box.size().x * 0.15F;
  brush.rectangle(box, button.circuit.faded(button.state.active ? 0.3F : 0.08F), 0.1F);
  brush.rectangle({{box.min.x + inset, box.min.y}, {box.max.x - inset, top}}, button.circuit,
                  0.08F);
  brush.rectangle({box.min, {box.max.x, box.min.y + unit * 0.13F}}, palette::machine);
  const Vec2 sign{box.centre().x, box.max.y + 0.35F};
  if (!button.state.active && !button.drawn.kind.empty())
    paint_token(brush, button.drawn.kind, sign, 0.25F);
  if (button.state.active && button.left_s && button.drawn.time > 0) {
    const float share = std::clamp(*button.left_s / button.drawn.time, 0.0F, 1.0F);
    brush.rectangle(Box::around(sign, {box.size().x * share, 0.14F}), button.circuit);
  }
}

void paint_gate(const Brush& brush, const Shown& gate, const Polygon& shape) {
  brush.tile(shape, palette::machine);
  const Box box = shape.bounds();
  if (is_box(shape)) {
    brush.for_each_x(box.min.x + 0.1F, box.max.x - 0.1F, 1.0F / 3, box.min.x + 1.0F / 6,
                     [&](float x) {
                       brush.line({x, box.min.y}, {x, box.max.y}, 0.12F, gate.circuit);
                     });
  }
  brush.outline(shape, 0.1F, gate.circuit);
}

/// Cracks tell it from terrain that lasts.
void paint_brittle(const Brush& brush, const Polygon& shape, Colour colour) {
  const Colour crack = palette::ink.faded(0.55F);
  brush.tile(shape, colour);
  brush.outline(shape, 0.05F, crack);
  if (!is_box(shape)) return;
  const Box box = shape.bounds();
  const Vec2 cell{std::min(box.size().x, 1.0F), std::min(box.size().y, 1.0F)};
  brush.for_each_y(box.min.y, box.max.y - cell.y * 0.99F, 1, box.min.y, [&](float y) {
    brush.for_each_x(box.min.x, box.max.x - cell.x * 0.99F, 1, box.min.x, [&](float x) {
      const auto at = [&](float across, float up) {
        return Vec2{x + across * cell.x, y + up * cell.y};
      };
      for (const Vec2 end : {at(0.6F, 1), at(0.55F, 0), at(0.1F, 0.35F)})
        brush.line(at(0.4F, 0.55F), end, 0.05F, crack);
    });
  });
}

void paint_wind(const Brush& brush, const Shown& wind, const Polygon& shape) {
  constexpr float spacing_m = 1.5F;
  brush.tile(shape, palette::wind.faded(0.12F));
  const float strength = length(wind.drawn.acceleration);
  if (strength == 0) return;
  const Vec2 way = wind.drawn.acceleration * (1 / strength);
  const Box box = shape.bounds().grown(-0.25F);
  const Vec2 phase =
      shape.bounds().centre() +
      Vec2{cycle(wind.seconds, 2 * way.x), cycle(wind.seconds, 2 * way.y)} * spacing_m;
  brush.for_each_y(box.min.y, box.max.y, spacing_m, phase.y, [&](float y) {
    brush.for_each_x(box.min.x, box.max.x, spacing_m, phase.x, [&](float x) {
      brush.chevron({x, y}, way * 0.2F, palette::wind.faded(0.6F));
    });
  });
}

/// Where something that is away may come back.
void paint_absent(const Brush& brush, const Shown& device) {
  const Role role = device.drawn.role;
  const bool is_switched = role == Role::gate || role == Role::wind || role == Role::hazard;
  if (role == Role::pickup || (!is_switched && !device.left_s)) return;
  for (const Polygon& shape : device.drawn.shapes) {
    brush.outline(shape, 0.05F, (is_switched ? device.circuit : palette::crumble).faded(0.35F));
  }
}

void paint_present(const Brush& brush, const sim::Level& level, const Shown& device) {
  const Role role = device.drawn.role;
  if (role == Role::pickup) return paint_pickup(brush, device);
  for (const Polygon& shape : device.drawn.shapes) {
    if (role == Role::gate) paint_gate(brush, device, shape);
    if (role == Role::crumble)
      paint_brittle(brush, Placement{device.tremor()}(shape), palette::crumble);
    if (role == Role::breakable) paint_brittle(brush, shape, palette::breakable);
    if (role == Role::wind) paint_wind(brush, device, shape);
    if (role == Role::hazard) paint_hazard(brush, level, shape);
  }
}

/// For each device, the colour of the first switch that turns it over, or its own.
std::vector<Colour> circuits_of(const sim::Level& level) {
  std::vector<std::optional<Colour>> wired(level.devices.size());
  std::size_t count = 0;
  for (std::size_t index = 0; index < wired.size(); ++index) {
    const std::vector<std::uint32_t>& targets = level.devices[index].targets;
    if (targets.empty()) continue;
    const Colour colour = wired[targets.front()].value_or(palette::circuit(count++));
    wired[index] = colour;
    for (const std::uint32_t target : targets) wired[target] = wired[target].value_or(colour);
  }
  std::vector<Colour> colours;
  colours.reserve(wired.size());
  for (const auto& colour : wired) colours.push_back(colour.value_or(palette::quiet_text));
  return colours;
}

}  // namespace

void paint_devices(const Brush& brush, const Scene& scene, const Art& art) {
  const sim::Level& level = *scene.level;
  const std::vector<Colour> circuits = circuits_of(level);
  for (std::size_t index = 0; index < scene.devices.size(); ++index) {
    const sim::DeviceState& state = scene.devices[index];
    Shown device{level.devices[index], state, sim::bounds(level.devices[index].shapes),
                 circuits[index], scene.seconds()};
    if (!device.box.grown(1).overlaps(brush.view())) continue;
    if (state.changes_at)
      device.left_s = static_cast<float>((static_cast<double>(*state.changes_at) - scene.tick) /
                                         scene.tick_rate);
    const auto id = static_cast<sim::BodyId>(sim::first_device + index);
    if (device.drawn.role == Role::switch_zone) {
      if (!art.paint_part(brush, id, {}, state.active ? 0.5F : 1)) paint_switch(brush, device);
    } else if (!state.active) {
      paint_absent(brush, device);
    } else if (!art.paint_part(brush, id, {device.tremor()})) {
      paint_present(brush, level, device);
    }
  }
}

}  // namespace seamless::play
