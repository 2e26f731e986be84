#include "analysis/passages.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

namespace seamless::importer {
namespace {

/// Anything tighter is a crack, and was not meant as a way.
constexpr float tightest_m = 0.45F;
/// Box2D keeps bodies this far from the walls on their two sides together.
constexpr float skin_m = 0.04F;
constexpr float probe_step_m = 0.25F;
constexpr int longest_in_steps = 256;
constexpr std::size_t most_counted = 100;

/// Looks for tunnels; or for shafts, in a level that it sees with x and y swapped.
class PassageSearch {
 public:
  PassageSearch(Space& space, bool is_turned)
      : space_(space), is_turned_(is_turned), player_(turned(space.player_size())) {}

  std::optional<std::string> warning() {
    for (const Piece& piece : space_.level().terrain) {
      if (space_.is_exhausted() || places_.size() >= most_counted) break;
      if (piece.role != Role::one_way) look_above(turned(piece.shape.bounds()));
    }
    if (places_.empty()) return std::nullopt;
    std::string places;
    for (const std::string& place :
         std::span(places_).first(std::min<std::size_t>(places_.size(), 3))) {
      places += (places.empty() ? "" : "; ") + place;
    }
    return fmt::format(
        "the player, {:g} m {}, is too big for {}{} passage{} ({}). If players should fit, "
        "make more room there, or lower player.{} in an override file",
        player_.y, is_turned_ ? "wide" : "tall", places_.size(),
        places_.size() >= most_counted ? " or more" : "", places_.size() > 1 ? "s" : "", places,
        is_turned_ ? "width" : "height");
  }

 private:
  Vec2 turned(Vec2 point) const { return is_turned_ ? Vec2{point.y, point.x} : point; }
  Box turned(const Box& box) const { return {turned(box.min), turned(box.max)}; }

  void look_above(const Box& floor) {
    const float needed = player_.y + skin_m;
    const Box headroom{{floor.min.x, floor.max.y + tightest_m},
                       {floor.max.x, floor.max.y + needed}};
    if (headroom.size().y <= 0) return;
    const std::vector<std::uint32_t> near = space_.terrain_near(turned(headroom));
    for (const std::uint32_t index : near) {
      const Piece& piece = space_.level().terrain[index];
      const Box roof = turned(piece.shape.bounds());
      const Box gap{{std::max(floor.min.x, roof.min.x), floor.max.y},
                    {std::min(floor.max.x, roof.max.x), roof.min.y}};
      if (piece.role == Role::one_way || gap.size().x < probe_step_m || gap.size().y < tightest_m ||
          gap.size().y >= needed || space_.is_exhausted()) {
        continue;
      }
      const Box probe = Box::around(gap.centre(), {probe_step_m, gap.size().y});
      if (has_room(probe) || !space_.is_free(turned(probe))) continue;
      const std::optional<float> entrance = find_opening(probe, -probe_step_m);
      if (!entrance || !find_opening(probe, probe_step_m)) continue;
      // Each tile along a tunnel leads to the same entrance.
      if (!entrances_.emplace(std::lround(*entrance), std::lround(gap.min.y)).second) continue;
      const Vec2 at = turned(gap.centre());
      places_.push_back(fmt::format("{:.2g} m at {:.1f}, {:.1f}", gap.size().y, at.x, at.y));
    }
  }

  /// Whether the player fits around the probe, standing on its floor or hanging from its roof.
  bool has_room(const Box& probe) {
    const float x = probe.centre().x;
    const Vec2 size = player_ + Vec2{0, skin_m};
    const Box level{{}, turned(space_.level().size)};
    for (const float y : {probe.min.y + size.y / 2, probe.max.y - size.y / 2}) {
      const Box body = Box::around({x, y}, size);
      if (body.min.x >= 0 && body.max.x <= level.max.x && space_.is_free(turned(body))) return true;
    }
    return false;
  }

  /// Slides the probe along until the player fits there, unless a wall comes first.
  std::optional<float> find_opening(Box probe, float step) {
    probe = probe.moved({std::round(probe.min.x / probe_step_m) * probe_step_m - probe.min.x, 0});
    for (int steps = 0; steps < longest_in_steps && space_.is_free(turned(probe)); ++steps) {
      if (has_room(probe)) return probe.min.x;
      probe = probe.moved({step, 0});
    }
    return std::nullopt;
  }

  Space& space_;
  bool is_turned_;
  Vec2 player_;
  std::set<std::pair<long, long>> entrances_;
  std::vector<std::string> places_;
};

}  // namespace

void warn_of_tight_passages(Space& space, std::vector<std::string>& warnings) {
  for (const bool is_turned : {false, true}) {
    if (auto warning = PassageSearch(space, is_turned).warning()) warnings.push_back(*warning);
  }
}

}  // namespace seamless::importer
