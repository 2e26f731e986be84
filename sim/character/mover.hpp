#pragma once

#include "sim/character/footing.hpp"
#include "sim/character/gather.hpp"
#include "sim/character/tracer.hpp"
#include "sim/dynamics/dynamics.hpp"

namespace seamless::sim {

/// Carries out a character's Intent. Every character is taken through each of these calls
/// before any goes on to the next.
class Mover {
 public:
  virtual ~Mover() = default;

  /// Straight after the controller, with its tracer and the ground that it found. Sets the turn's
  /// `move`, and leaves the thing where it is.
  virtual void plan(Thing& thing, Character& character, Tracer& tracer, Hit ground) = 0;
  /// Gives Box2D its part, ahead of the step.
  virtual void hand_over(const Thing& thing, Character& character) = 0;
  /// After the step: where the character is before any correction.
  virtual Vec2 arrival(const Character& character) const = 0;
  /// With every thing at its arrival, takes on what happened in Box2D.
  virtual void finish(Thing& thing, Character& character) = 0;
};

/// Traces the whole move itself, so that a client repeats it to the bit. The character is in Box2D
/// only while it presses on another body, or one on it.
class SweptMover final : public Mover {
 public:
  SweptMover(const ThingStore& things, Gatherer& gatherer, Dynamics& dynamics, Weights& weights,
             const Settings& settings)
      : things_(things),
        gatherer_(gatherer),
        dynamics_(dynamics),
        weights_(weights),
        tick_rate_(settings.tick_rate) {}

  void plan(Thing& thing, Character& character, Tracer& tracer, Hit ground) override;
  void hand_over(const Thing& thing, Character& character) override;
  Vec2 arrival(const Character& character) const override;
  void finish(Thing& thing, Character& character) override;

 private:
  const ThingStore& things_;
  Gatherer& gatherer_;
  Dynamics& dynamics_;
  Weights& weights_;
  float tick_rate_;
};

/// Makes the character a dynamic Box2D body, in contact with solid terrain and with real weight.
/// Only the pre-solve filter gets it over seams.
class RigidMover final : public Mover {
 public:
  RigidMover(const ThingStore& things, Gatherer& gatherer, Dynamics& dynamics,
             const Settings& settings)
      : things_(things), gatherer_(gatherer), dynamics_(dynamics), settings_(settings) {}

  void plan(Thing& thing, Character& character, Tracer& tracer, Hit ground) override;
  void hand_over(const Thing& thing, Character& character) override;
  Vec2 arrival(const Character& character) const override;
  void finish(Thing& thing, Character& character) override;

 private:
  const ThingStore& things_;
  Gatherer& gatherer_;
  Dynamics& dynamics_;
  const Settings& settings_;
};

}  // namespace seamless::sim
