#pragma once

#include <optional>
#include <span>
#include <vector>

#include <seamless/client/internal/connection_types.hpp>
#include <seamless/client/internal/picture.hpp>

#include "drawing/interpolator.hpp"
#include "drawing/platform_carrier.hpp"
#include "drawing/playout_clock.hpp"
#include "prediction/predictor.hpp"

namespace seamless::client {

/// The predicted bodies on either side of the moment to draw.
struct Present {
  sim::PlayerId player = sim::no_body;
  bool players_collide = false;
  bool has_abilities = false;
  /// Fractional, from the tick of `before` up to that of `after`.
  double tick = 0;
  float share = 0;
  std::span<const sim::Thing> before;
  std::span<const sim::Thing> after;
};

/// Makes one picture out of two times. The player, what it has launched and the platforms are in
/// the predicted present, and other bodies in the interpolated past. What the player can touch is
/// eased into the present, and what rides a platform is carried along with it. Jointed things share
/// one time.
class Composer {
 public:
  /// With no `classes`, it has the level's own. A body of any other class is not drawn.
  Composer(sim::SharedLevel level, int tick_rate, const sim::SharedClasses& classes = {});

  void on_snapshot(const Snapshot& snapshot, protocol::Time now);
  /// Leaves the bodies where they were drawn, and lets them glide to where they now are.
  void smooth(std::span<const Correction> corrections);
  /// With no `present`, as for a spectator, all is in the past.
  void compose(protocol::Time now, const std::optional<Present>& present, Picture& picture);

 private:
  /// What is left of the corrections to a predicted body.
  struct Error {
    sim::BodyId id = sim::no_body;
    sim::Vec2 position;
    float angle = 0;
  };
  /// What is remembered of a body in the past from one picture to the next.
  struct Easing {
    sim::BodyId id = sim::no_body;
    std::uint16_t generation = 0;
    /// From 0, in the past, to 1, in the present.
    float presence = 0;
    PlatformCarrier::Ride ride;
  };

  void fade_errors(float elapsed_s);
  /// Leaves `easings_` with one for each of `bodies`, at the same index.
  void match_easings(std::span<const sim::Body> bodies);
  std::optional<sim::Body> predicted(const Present& present, sim::BodyId id) const;
  void add_launched(const Present& present, std::vector<sim::Body>& bodies) const;
  /// How far into the present a body should come. Empty if it cannot be drawn there at all.
  std::optional<float> wanted_presence(const sim::Body& body, const Present& present,
                                       const sim::Body& player) const;
  /// The ids that joints tie to this body's, and its own. Empty if it has no joint.
  std::span<const sim::BodyId> group_of(const sim::Body& body) const;
  void ease_presences(std::span<const sim::Body> bodies, const Present& present,
                      const sim::Body& player, float most_change);

  sim::SharedLevel level_;
  sim::SharedClasses classes_;
  int tick_rate_;
  PlayoutClock clock_;
  Interpolator interpolator_;
  PlatformCarrier carrier_;
  std::optional<protocol::Time> composed_;
  /// These are ascending by id, and hold only the bodies that they concern.
  std::vector<Error> errors_;
  std::vector<Easing> easings_;
  /// Kept for its capacity.
  std::vector<Easing> earlier_easings_;
};

}  // namespace seamless::client
