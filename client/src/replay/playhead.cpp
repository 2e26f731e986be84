#include <algorithm>

#include <seamless/client/internal/replay.hpp>

namespace seamless::client {

void Playhead::advance(double elapsed_s) {
  if (!paused) move_to(position_s_ + elapsed_s * speed);
}

void Playhead::seek(double position_s) {
  move_to(position_s);
  ++seek_count_;
}

double Playhead::length_s() const {
  return static_cast<double>(replay_.last_tick() - replay_.first_tick()) / replay_.tick_rate();
}

void Playhead::move_to(double position_s) {
  position_s_ = position_s > 0 ? std::min(position_s, length_s()) : 0;
  if (at_end()) paused = true;
}

}  // namespace seamless::client
