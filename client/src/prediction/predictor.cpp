#include "prediction/predictor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <seamless/client/internal/blend.hpp>

#include "prediction/event_ledger.hpp"
#include "prediction/neighbours.hpp"
#include "sim/character/controller_state.hpp"

namespace seamless::client {
namespace {

constexpr float position_unit = 1.0F / protocol::position_units_per_metre;
constexpr float velocity_unit = 1.0F / protocol::velocity_units_per_metre_s;
constexpr float angle_unit = full_turn / protocol::angle_units_per_turn;
constexpr float spin_unit = 1.0F / protocol::spin_units_per_radian_s;
/// Half a unit, and a little for the float's own rounding.
constexpr float rounding = 0.52F;

float keep_if_rounds_to(float sent, float predicted, float unit) {
  return std::abs(predicted - sent) <= unit * rounding ? predicted : sent;
}

/// A near miss goes to the nearest value that rounds to `sent`. Over a few snapshots that closes
/// in on the server's exact position, where taking `sent` would add new rounding each time.
float narrow_position(float sent, float predicted) {
  if (std::abs(predicted - sent) > 2 * position_unit) return sent;
  return std::clamp(predicted, sent - position_unit * rounding, sent + position_unit * rounding);
}

/// A snapshot is rounded and a prediction is not: where they agree, the prediction knows better.
sim::Thing refined(sim::Thing sent, const sim::Body& predicted) {
  sent.position = {narrow_position(sent.position.x, predicted.position.x),
                   narrow_position(sent.position.y, predicted.position.y)};
  sent.velocity = {keep_if_rounds_to(sent.velocity.x, predicted.velocity.x, velocity_unit),
                   keep_if_rounds_to(sent.velocity.y, predicted.velocity.y, velocity_unit)};
  sent.size = {keep_if_rounds_to(sent.size.x, predicted.size.x, position_unit),
               keep_if_rounds_to(sent.size.y, predicted.size.y, position_unit)};
  if (std::abs(turn_between(sent.angle, predicted.angle)) <= angle_unit * rounding) {
    sent.angle = predicted.angle;
  }
  sent.spin = keep_if_rounds_to(sent.spin, predicted.spin, spin_unit);
  return sent;
}

sim::Motor motor_of(const protocol::Controls& controls) {
  sim::Thing player;
  std::ranges::copy(controls.motor, player.motor.begin());
  // The lowest bits of its position are not among them.
  set_mark(player, sim::ControllerState::precise, false);
  return player.motor;
}

bool is_own_move(const sim::Event& event, sim::PlayerId player) {
  using enum sim::EventType;
  return event.body == player && (event.type == jump || event.type == dash || event.type == bounce);
}

}  // namespace

Predictor::Predictor(const sim::SharedLevel& level, const sim::Settings& settings,
                     sim::PlayerId player, sim::SharedClasses classes, OwnAbilities* abilities)
    : level_(level),
      player_(player),
      abilities_(abilities),
      horizon_(static_cast<sim::Tick>(settings.tick_rate) * horizon_s),
      world_(level, settings, player, std::move(classes), abilities),
      history_(horizon_ + 1) {}

std::optional<float> Predictor::reconcile(const Snapshot& snapshot, const sim::FieldTable& fields,
                                          const InputLog& inputs) {
  corrections_.clear();
  const sim::Tick confirmed = snapshot.frame.tick;
  const protocol::Entity* own = snapshot.frame.find(player_);
  if (own == nullptr) {
    running_ = false;
    confirmed_tick_ = confirmed;
    foreseen_events_.clear();
    return std::nullopt;
  }

  // After a long frame the server may be ahead. It repeated the last buttons, and so does this.
  while (running_ && tick() < confirmed && can_step()) step(inputs);
  const bool comparable = running_ && tick() >= confirmed;
  if (!comparable) history_at(confirmed).bodies.clear();
  const sim::Tick present =
      comparable ? tick() : std::clamp(inputs.newest(), confirmed, confirmed + horizon_);
  running_ = true;
  confirmed_tick_ = confirmed;

  std::erase_if(foreseen_events_, [&](const sim::Event& event) { return event.tick <= confirmed; });

  confirm_bodies(snapshot, *own, present);
  const Moment& foreseen = history_at(confirmed);
  if (confirmed_ == foreseen.bodies && fields.hash() == foreseen.fields_hash && !retuned_)
    return 0.0F;
  before_.assign(world_->bodies().begin(), world_->bodies().end());
  simulate_again(present, fields, inputs);
  return comparable ? std::optional(note_corrections()) : std::nullopt;
}

/// Fills `confirmed_` with the player and whatever could come to touch it by `present`.
void Predictor::confirm_bodies(const Snapshot& snapshot, const protocol::Entity& own,
                               sim::Tick present) {
  const auto tuning = tunings_.find(player_);
  choose_neighbours(snapshot.frame, own,
                    tuning != tunings_.end() ? tuning->second : world_->settings().player, *world_,
                    present - confirmed_tick_, abilities_ != nullptr, chosen_);
  confirmed_.clear();
  for (const protocol::Entity* entity : chosen_) {
    sim::Thing body{protocol::dequantise(*entity)};
    if (!world_->classes()->describe(body)) continue;
    if (body.is_player()) body.motor = entity == &own ? snapshot.motor : motor_of(entity->controls);
    const sim::Thing* predicted = find_body(history_at(confirmed_tick_).bodies, body.id);
    if (predicted != nullptr && predicted->generation == body.generation) {
      body.load = predicted->load;
      // The player's motor holds the bits that were rounded off, so a wrong guess is no help.
      const sim::Thing best = entity->stale ? *predicted : refined(body, *predicted);
      if (entity != &own || best == *predicted) body = best;
    }
    confirmed_.push_back(body);
  }
}

void Predictor::simulate_again(sim::Tick present, const sim::FieldTable& fields,
                               const InputLog& inputs) {
  world_.restore(confirmed_tick_, confirmed_, fields, tunings_);
  for (const protocol::Entity* entity : chosen_) {
    if (entity->id < sim::max_players && entity->id != player_) {
      world_.expect(entity->id, entity->controls.coming);
    }
  }
  retuned_ = false;
  previewed_input_.reset();
  foreseen_events_.clear();
  while (tick() < present) step(inputs);
}

float Predictor::note_corrections() {
  float own_m = 0;
  for (const sim::Thing& was : before_) {
    const sim::Thing* is = world_->find(was.id);
    if (is == nullptr) continue;
    corrections_.push_back({was.id, is->position - was.position, turn_between(was.angle, is->angle),
                            !is_continuous(was, *is)});
    if (was.id == player_) own_m = sim::length(corrections_.back().moved);
  }
  return own_m;
}

void Predictor::advance(const InputLog& inputs, std::vector<sim::Event>& events) {
  while (running_ && tick() < inputs.newest() && can_step()) {
    step(inputs);
    for (const sim::Event& event : world_->events()) {
      if (is_own_move(event, player_)) events.push_back(event);
    }
  }
}

void Predictor::step(const InputLog& inputs) {
  world_.step(inputs.at(tick() + 1));
  Moment& moment = history_at(tick());
  moment.bodies.assign(world_->bodies().begin(), world_->bodies().end());
  moment.fields_hash = world_->fields().hash();
  for (const sim::Event& event : world_->events()) {
    if (event.body == player_ && is_foreseeable(event.type)) foreseen_events_.push_back(event);
  }
  previewed_input_.reset();
}

void Predictor::tune(const Tunings& tunings) {
  tunings_ = tunings;
  retuned_ = true;
}

const sim::Thing* Predictor::player() const { return find_body(bodies(), player_); }

std::span<const sim::Thing> Predictor::bodies() const {
  return running_ ? world_->bodies() : std::span<const sim::Thing>();
}

std::span<const sim::Thing> Predictor::preview(const sim::PlayerInput& input) {
  if (!running_ || !can_step()) return bodies();
  if (!preview_)
    preview_.emplace(level_, world_->settings(), player_, world_->classes(), abilities_);
  if (previewed_input_ != input) {
    preview_->restore(tick(), bodies(), world_->fields(), tunings_);
    preview_->step(input);
    previewed_input_ = input;
  }
  return (*preview_)->bodies();
}

}  // namespace seamless::client
