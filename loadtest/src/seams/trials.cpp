#include "seams/trials.hpp"

#include <seamless/sim/random.hpp>

#include "seams/cpu_clock.hpp"
#include "sim/world/world.hpp"

namespace seamless::loadtest {
namespace {

using Gait = Track::Gait;
namespace button = sim::button;

constexpr float snag_share = 0.1F;
constexpr float hop_m = 0.02F;
constexpr int settling_ticks = 40;
/// Long enough for the highest leap, and a few strides after it.
constexpr int leap_ticks = 40;
constexpr int max_ticks = 10'000;

/// One run along a track, in a sim::World or a PlainWorld.
template <typename World>
class Trial {
 public:
  Trial(World& world, const Track& track, const sim::Settings& settings, float offset)
      : world_(world),
        track_(track),
        settings_(settings),
        id_(track.gait == Gait::slide_crate ? sim::max_players : 0) {
    world.add_player(0, sim::Vec2{track_start_x + offset, 1 + settings.player.height / 2});
    if (track.gait == Gait::wall_jump) world.set_buttons(0, button::right);
    for (int tick = 0; tick < settling_ticks; ++tick) world.step();
    start_ = body_ = *world.find(id_);
  }

  SeamScore run() {
    score_.cpu_us = cpu_time_us([this] {
      while (score_.steps < max_ticks && (track_.gait == Gait::wall_jump ? climb() : advance())) {
        ++score_.steps;
      }
    });
    // A snag is at a seam, so that one counts too.
    score_.crossings = static_cast<std::uint64_t>(travelled_m_) + score_.snags;
    return score_;
  }

 private:
  bool advance() {
    const float speed = settings_.player.run_speed;
    if (track_.gait == Gait::slide_crate) {
      world_.push(id_, {speed - body_.velocity.x, 0});
    } else {
      const bool leaps = track_.gait == Gait::leap && score_.steps % leap_ticks < leap_ticks / 2;
      world_.set_buttons(0, button::right | (leaps ? button::jump : 0));
    }
    world_.step();
    body_ = *world_.find(id_);
    travelled_m_ = std::max(body_.position.x - start_.position.x, 0.0F);
    if (track_.gait != Gait::leap) {
      note_clearance(body_.position.y - start_.position.y - track_.rise(body_.position.x));
    }
    return !is_snag(body_.velocity.x, speed) && body_.position.x < track_end_x;
  }

  bool climb() {
    const sim::Body before = body_;
    world_.set_buttons(0, button::right | button::jump);
    world_.step();
    body_ = *world_.find(id_);
    travelled_m_ += std::abs(body_.position.y - before.position.y);
    note_clearance(start_.position.x - body_.position.x);
    if (score_.steps == 0) return true;
    if (body_.position.y < start_.position.y + 2 * hop_m) return false;
    const float free_fall = before.velocity.y - settings_.physics.gravity / settings_.tick_rate;
    return std::abs(free_fall) < 0.5F || !is_snag(body_.velocity.y, free_fall);
  }

  bool is_snag(float speed, float expected) {
    score_.snags += speed / expected < snag_share ? 1 : 0;
    return score_.snags > 0;
  }

  void note_clearance(float clearance) {
    score_.hops += clearance > hop_m && !hopping_ ? 1 : 0;
    hopping_ = clearance > hop_m;
  }

  World& world_;
  const Track& track_;
  const sim::Settings& settings_;
  sim::BodyId id_;
  sim::Body start_;
  sim::Body body_;
  float travelled_m_ = 0;
  bool hopping_ = false;
  SeamScore score_;
};

sim::Settings random_settings(sim::Random& random, Gait gait) {
  sim::Settings settings;
  sim::PlayerSettings& player = settings.player;
  player.run_speed = static_cast<float>(random.between(gait == Gait::wall_jump ? 4 : 1, 25));
  player.jump_speed =
      static_cast<float>(gait == Gait::leap ? random.between(4, 12) : random.between(10, 25));
  // Speed is then lost to seams alone, and Seamless does nothing that the others cannot.
  player.acceleration = 100'000;
  player.wall_slide = player.wall_jump = false;
  player.nudge = 0;
  return settings;
}

}  // namespace

SeamScore& SeamScore::operator+=(const SeamScore& other) {
  crossings += other.crossings;
  snags += other.snags;
  hops += other.hops;
  steps += other.steps;
  cpu_us += other.cpu_us;
  return *this;
}

bool can_express(Method method, const Track& track) {
  return method != Method::chain_shapes || !track.outline.empty();
}

SeamScore run_trials(const Contender& contender, const Track& track, std::uint64_t crossings,
                     std::uint64_t seed) {
  sim::Random random(seed);
  SeamScore score;
  while (score.crossings < crossings) {
    sim::Settings settings = random_settings(random, track.gait);
    settings.player.rigid = contender.rigid;
    const auto offset = static_cast<float>(random.between(0, 1));
    if (contender.method == Method::seamless) {
      sim::World world(track.level, settings);
      score += Trial(world, track, settings, offset).run();
    } else {
      PlainWorld world(track.level->level, settings, contender.method, track.outline);
      score += Trial(world, track, settings, offset).run();
    }
  }
  return score;
}

}  // namespace seamless::loadtest
