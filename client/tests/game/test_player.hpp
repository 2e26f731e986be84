#pragma once

#include <functional>
#include <vector>

#include <seamless/client/internal/game.hpp>

#include "prediction/partial_world.hpp"
#include "testbed.hpp"

namespace seamless::client {

/// A `Game` on a testbed's link, run as `Client` runs it.
struct TestPlayer {
  TestPlayer(testbed::Testbed& testbed, const testbed::Faults& faults, GameOptions options = {})
      : bed(testbed),
        link(bed.add_link(faults)),
        game(std::move(options), bed.now()),
        random(link.address().ip[7] + link.address().ip[15]) {
    link.on_frame = [this] { frame(); };
  }
  TestPlayer(const TestPlayer&) = delete;

  void frame() {
    if (wanders) wander();
    while (const auto datagram = link.receive()) game.receive(*datagram, bed.now());
    if (const auto metres = game.reconcile()) corrections_m.push_back(*metres);
    sim::PlayerInput input = extras;
    input.buttons |= buttons;
    game.update(bed.now(), input);
    send();
    picture = &game.picture(bed.now());
    ++frames;
    if (after_frame) after_frame();
  }

  void frame_without_game() {
    wander();
    Connection& connection = game.connection();
    while (const auto datagram = link.receive()) connection.receive(*datagram, bed.now());
    while (connection.next_message() || connection.advance(bed.now(), buttons)) continue;
    send();
  }

  void send() {
    for (protocol::Datagram datagram; game.poll(bed.now(), datagram);) link.send(datagram.bytes());
  }

  /// Holds one way for a second or two, and jumps about once a second.
  void wander() {
    namespace button = sim::button;
    const double frame_s = protocol::to_seconds(link.frame_length);
    if (buttons == 0) buttons = button::right;
    if (random.chance(frame_s * 0.5)) buttons ^= button::left | button::right;
    if (random.chance(frame_s * ((buttons & button::jump) != 0 ? 3.3 : 1.4)))
      buttons ^= button::jump;
  }

  /// Runs the testbed up to and including this player's next frame.
  void next_frame() {
    bed.run_until([this, before = frames] { return frames > before; });
  }
  const sim::Body* drawn(sim::BodyId id) const { return find_body(picture->bodies, id); }
  const sim::Body* drawn() const { return drawn(game.connection().player()); }

  testbed::Testbed& bed;
  testbed::Link& link;
  Game game;
  sim::Random random;
  sim::Buttons buttons = 0;
  /// Held as well as `buttons`.
  sim::PlayerInput extras;
  bool wanders = false;
  std::function<void()> after_frame;

  const Picture* picture = &game.picture(bed.now());
  std::vector<float> corrections_m;
  int frames = 0;
};

/// The value that this share of them does not exceed.
inline double quantile(std::vector<float> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(static_cast<double>(values.size() - 1) * share));
}

}  // namespace seamless::client
