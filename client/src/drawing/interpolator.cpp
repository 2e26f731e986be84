#include "drawing/interpolator.hpp"

#include <algorithm>

#include <seamless/client/internal/blend.hpp>

namespace seamless::client {

void Interpolator::add(const protocol::Frame& frame, bool complete) {
  if (!first_tick_) first_tick_ = frame.tick;
  for (const protocol::Entity& entity : frame.entities) {
    Track& track = tracks_[entity.id];
    track.last_seen = frame.tick;
    if (!entity.stale || track.samples.empty()) {
      track.samples.push_back({frame.tick, protocol::dequantise(entity)});
    }
  }

  const sim::Tick memory = static_cast<sim::Tick>(tick_rate_) * memory_s;
  std::erase_if(tracks_,
                [&](const auto& entry) { return entry.second.last_seen + memory < frame.tick; });
  for (auto& [id, track] : tracks_) {
    std::deque<Sample>& samples = track.samples;
    if (complete && track.last_seen != frame.tick && samples.back().body) {
      samples.push_back({frame.tick, std::nullopt});
    }
    while (samples.size() > 1 && samples[1].tick + memory < frame.tick) samples.pop_front();
  }
}

void Interpolator::sample(double tick, std::vector<sim::Body>& bodies) const {
  bodies.clear();
  // The first frame stands in for the time before it, so that a new stage does not start empty.
  tick = std::max(tick, static_cast<double>(first_tick_.value_or(0)));
  for (const auto& [id, track] : tracks_) {
    if (const auto body = sample(track, tick)) bodies.push_back(*body);
  }
}

std::optional<sim::Body> Interpolator::sample(const Track& track, double tick) const {
  const auto after = std::ranges::upper_bound(
      track.samples, tick, {}, [](const Sample& each) { return static_cast<double>(each.tick); });
  if (after == track.samples.begin()) return std::nullopt;
  const Sample& before = *std::prev(after);
  if (!before.body) return std::nullopt;

  const double elapsed = tick - static_cast<double>(before.tick);
  if (after == track.samples.end()) {
    sim::Body body = *before.body;
    const auto seconds = static_cast<float>(std::min(elapsed / tick_rate_, max_extrapolation_s));
    body.position += body.velocity * seconds;
    body.angle += body.spin * seconds;
    return body;
  }
  if (!after->body) return before.body;
  const auto gap = static_cast<double>(after->tick - before.tick);
  return blend(*before.body, *after->body, static_cast<float>(elapsed / gap),
               static_cast<float>(gap / tick_rate_));
}

}  // namespace seamless::client
