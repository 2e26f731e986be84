#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include <seamless/protocol/frame.hpp>

namespace seamless::client {

/// Turns frames, which come seldom and unevenly, into bodies at any moment between them.
class Interpolator {
 public:
  /// Past its newest sample a body flies on for this long, and then waits.
  static constexpr double max_extrapolation_s = 0.1;
  /// Older samples go, and so does a body that no frame has had room for since.
  static constexpr int memory_s = 2;

  explicit Interpolator(int tick_rate) : tick_rate_(tick_rate) {}

  /// Ticks must go up. Only a `complete` frame shows that an absent body is gone.
  void add(const protocol::Frame& frame, bool complete);
  /// Replaces `bodies`, ascending by id.
  void sample(double tick, std::vector<sim::Body>& bodies) const;

 private:
  struct Sample {
    sim::Tick tick = 0;
    /// Empty from when it left the view or the world.
    std::optional<sim::Body> body;
  };
  struct Track {
    std::deque<Sample> samples;
    sim::Tick last_seen = 0;
  };

  std::optional<sim::Body> sample(const Track& track, double tick) const;

  int tick_rate_;
  std::optional<sim::Tick> first_tick_;
  std::map<sim::BodyId, Track> tracks_;
};

}  // namespace seamless::client
