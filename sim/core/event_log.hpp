#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// Collects events. Those raised between two steps belong to the later one.
class EventLog {
 public:
  EventLog() {
    constexpr std::size_t usual_events = 16;
    raised_.reserve(usual_events);
    published_.reserve(usual_events);
  }

  void raise(EventType type, const Body& body, std::uint32_t subject = 0) {
    raised_.push_back({0, type, body.id, subject, body.position});
  }

  void raise(const Event& event) { raised_.push_back(event); }

  /// Ends the step of `tick`.
  void publish(Tick tick) {
    for (Event& event : raised_) event.tick = tick;
    std::swap(raised_, published_);
    raised_.clear();
  }
  std::span<const Event> published() const { return published_; }

 private:
  std::vector<Event> raised_;
  std::vector<Event> published_;
};

}  // namespace seamless::sim
