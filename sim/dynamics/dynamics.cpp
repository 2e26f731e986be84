#include "sim/dynamics/dynamics.hpp"

#include <algorithm>
#include <utility>

#include "sim/dynamics/box2d_setup.hpp"

namespace seamless::sim {
namespace {

constexpr int velocity_iterations = 8;
/// Enough while no crate is near another, and no player can press on another.
constexpr int few_velocity_iterations = 4;
/// With fewer, a character that lands on the edge of a crate shoots it away sideways.
constexpr int landing_velocity_iterations = 64;
constexpr int position_iterations = 3;
/// Stacks of crates sag when they are solved less often than this.
constexpr float least_solver_rate = 60;

}  // namespace

Dynamics::Dynamics(b2World& world, ThingStore& things, Scenery& scenery,
                   const ClassCatalogue& classes, const Settings& settings)
    : world_(world),
      things_(things),
      settings_(settings),
      pager_(world, scenery, settings),
      free_bodies_(pager_.terrain_body(), things, scenery, classes, settings.physics),
      roster_(free_bodies_, pager_, things, scenery, settings),
      characters_(world),
      listener_(scenery, things, classes, characters_, settings.physics.ghost_filter) {
  set_up_box2d();
  world_.SetGravity({0, -settings.physics.gravity});
  world_.SetContactListener(&listener_);
  world_.SetAutoClearForces(false);
  moved_.reserve(scenery.level().crates.size());
  contacts_.reserve(16);
}

void Dynamics::drive(const Body& character, const Drive& drive) {
  characters_.drive(character, drive);
  const float speed = length(drive.velocity);
  const Box reach =
      Box::around(drive.start, character.size).grown(speed / settings_.tick_rate + seam_height_m);
  pager_.need(reach);
  roster_.list_near_character(reach);
  needs_.fastest = std::max(needs_.fastest, speed);
  needs_.continuous = needs_.continuous || drive.may_hit;
  needs_.landing = needs_.landing || drive.lands_on_body;
}

void Dynamics::need_ladder_top(std::uint32_t zone, const Polygon& shape) {
  pager_.need_ladder_top(zone, shape);
}

std::span<const Move> Dynamics::step() {
  listener_.presses().clear();
  characters_.drop_undriven();
  StepRoster::Needs needs = roster_.close(std::exchange(needs_, {}));
  needs.fastest = std::max(needs.fastest, pager_.prepare_step());
  moved_.clear();
  for (const BodyId id : roster_.moving()) moved_.push_back({id, things_[id].position});
  roster_.reset();
  if (!moved_.empty() || characters_.count() > 0) solve(needs);
  for (const Move& move : moved_) free_bodies_.read_back(move.id);
  return moved_;
}

int Dynamics::velocity_iterations_for(const StepRoster::Needs& needs) const {
  if (needs.landing) {
    // A landing may cost no more than a step that is at its limit of bodies.
    const auto affordable =
        static_cast<int>(step_limit::bodies * velocity_iterations / (moved_.size() + 1));
    return std::clamp(affordable, velocity_iterations, landing_velocity_iterations);
  }
  const bool simple = !needs.continuous && !settings_.player.collide && world_.GetJointCount() == 0;
  return simple ? few_velocity_iterations : velocity_iterations;
}

void Dynamics::solve(const StepRoster::Needs& needs) {
  // Box2D slows down whatever would move further than b2_maxTranslation in one step.
  const float rate = std::max(least_solver_rate, needs.fastest / (0.95F * b2_maxTranslation));
  const int substeps = static_cast<int>(std::ceil(rate / settings_.tick_rate));
  const int iterations = velocity_iterations_for(needs);
  world_.SetContinuousPhysics(needs.continuous);
  for (int substep = 0; substep < substeps; ++substep) {
    world_.Step(1.0F / (settings_.tick_rate * substeps), iterations, position_iterations);
  }
}

Dynamics::Driven Dynamics::driven(BodyId id) const {
  const b2Body& body = *characters_[id].body;
  return {from_box2d(body.GetPosition()), from_box2d(body.GetLinearVelocity())};
}

std::span<const CharacterContact> Dynamics::contacts_of(BodyId id) {
  b2Body& body = *characters_[id].body;
  contacts_.clear();
  visit_contacts(body, [&](b2Contact& solved, const b2Body& other) {
    const Contact contact(solved, body);
    const bool gives_way = other.GetType() == b2_dynamicBody;
    contacts_.push_back({contact.normal(), contact.other_velocity(),
                         gives_way ? static_cast<BodyId>(index_of(*contact.other)) : no_body});
  });
  return contacts_;
}

bool Dynamics::has_no_stray_body() const {
  return static_cast<std::size_t>(world_.GetBodyCount()) ==
         pager_.body_count() + free_bodies_.loaded().size() + characters_.count();
}

}  // namespace seamless::sim
