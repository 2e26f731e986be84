#pragma once

#include <optional>
#include <span>
#include <vector>

#include <seamless/client/internal/connection_types.hpp>
#include <seamless/client/internal/picture.hpp>

#include "drawing/interpolator.hpp"
#include "drawing/playout_clock.hpp"
#include "prediction/predictor.hpp"

namespace seamless::client {

/// The predicted bodies on either side of the moment to draw.
struct Present {
  sim::PlayerId player = sim::no_body;
  bool players_collide = false;
  /// Fractional, from the tick of `before` up to that of `after`.
  double tick = 0;
  float share = 0;
  std::span<const sim::Thing> before;
  std::span<const sim::Thing> after;
};

/// Makes one picture out of two times. The player and the platforms are in the predicted present,
/// and other bodies in the interpolated past. What the player can touch is eased into the present,
/// and what rides a platform is carried along with it.
class Composer {
 public:
  Composer(sim::SharedLevel level, int tick_rate);

  void on_snapshot(const Snapshot& snapshot, protocol::Time now);
  /// Leaves the bodies where they were drawn, and lets them glide to where they now are.
  void smooth(std::span<const Correction> corrections);
  /// With no `present`, as for a spectator, all is in the past.
  void compose(protocol::Time now, const std::optional<Present>& present, Picture& picture);

 private:
  /// What is remembered of a body from one picture to the next.
  struct Easing {
    sim::Vec2 error;
    float angle_error = 0;
    /// From 0, in the past, to 1, in the present.
    float presence = 0;
    /// From 0 to 1: how much of this platform's travel between the two times it is given.
    float carried = 0;
    std::uint32_t platform = 0;
  };
  /// A platform at the time of the interpolated bodies.
  struct PastPlatform {
    sim::Box bounds;
    sim::Vec2 travel_since;
  };

  std::optional<sim::Body> predicted(const Present& present, sim::BodyId id) const;
  void place_platforms(double past_tick, double present_tick);
  void carry(sim::Body& body, float most_change);
  void bring_forward(sim::Body& body, const Present& present, const sim::Body& player,
                     float most_change);

  sim::SharedLevel level_;
  int tick_rate_;
  PlayoutClock clock_;
  Interpolator interpolator_;
  std::optional<protocol::Time> composed_;
  /// By body id.
  std::vector<Easing> easings_;
  std::vector<PastPlatform> platforms_;
};

}  // namespace seamless::client
