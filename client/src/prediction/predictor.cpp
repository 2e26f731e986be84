#include "prediction/predictor.hpp"

#include <algorithm>
#include <cmath>

#include <seamless/client/internal/blend.hpp>

namespace seamless::client {
namespace {

constexpr float position_unit = 1.0F / protocol::position_units_per_metre;
constexpr float velocity_unit = 1.0F / protocol::velocity_units_per_metre_s;
constexpr float angle_unit = full_turn / protocol::angle_units_per_turn;
/// Half a unit, and a little for the float's own rounding.
constexpr float rounding = 0.52F;

/// Bodies within this are simulated however short the lead, which covers those drawn predicted.
constexpr float least_reach_m = 6;
/// Bounds the cost of a reconciliation in a crowd: the more ticks it spans, the fewer of the
/// nearest bodies it takes along.
constexpr std::size_t neighbour_ticks = 160;
constexpr std::size_t least_neighbours = 6;
constexpr std::size_t most_neighbours = 24;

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
  // Snapshots leave the spin out.
  if (!sent.has(sim::body_flag::grounded)) sent.spin = predicted.spin;
  return sent;
}

float distance_m(const protocol::Entity& a, const protocol::Entity& b) {
  const auto apart = [](double from, double to) { return static_cast<float>(to - from); };
  return sim::length({apart(a.x, b.x), apart(a.y, b.y)}) * position_unit;
}

bool is_own_move(const sim::Event& event, sim::PlayerId player) {
  using enum sim::EventType;
  return event.body == player && (event.type == jump || event.type == dash || event.type == bounce);
}

}  // namespace

Predictor::Predictor(const sim::SharedLevel& level, const sim::Settings& settings,
                     sim::PlayerId player)
    : level_(level),
      player_(player),
      horizon_(static_cast<sim::Tick>(settings.tick_rate) * horizon_s),
      world_(level, settings, player),
      history_(horizon_ + 1) {}

std::optional<float> Predictor::reconcile(const Snapshot& snapshot, const InputLog& inputs) {
  corrections_.clear();
  const sim::Tick confirmed = snapshot.frame.tick;
  const protocol::Entity* own = snapshot.frame.find(player_);
  if (own == nullptr) {
    running_ = false;
    return std::nullopt;
  }

  // After a long frame the server may be ahead. It repeated the last buttons, and so does this.
  while (running_ && tick() < confirmed && can_step()) step(inputs);
  const bool comparable = running_ && tick() >= confirmed;
  if (!comparable) history_at(confirmed).clear();
  const sim::Tick present =
      comparable ? tick() : std::clamp(inputs.newest(), confirmed, confirmed + horizon_);
  running_ = true;
  confirmed_tick_ = confirmed;

  choose_bodies(snapshot, *own, present);
  if (confirmed_ == history_at(confirmed) && !retuned_) return 0.0F;
  before_.assign(world_->bodies().begin(), world_->bodies().end());
  simulate_again(present, inputs);
  return comparable ? std::optional(note_corrections()) : std::nullopt;
}

/// Fills `confirmed_` with the player and whatever could come to touch it by `present`.
void Predictor::choose_bodies(const Snapshot& snapshot, const protocol::Entity& own,
                              sim::Tick present) {
  const sim::Settings& settings = world_->settings();
  const auto tuning = tunings_.find(player_);
  const sim::PlayerSettings& mine = tuning != tunings_.end() ? tuning->second : settings.player;
  const float lead_s = static_cast<float>(present - confirmed_tick_) / settings.tick_rate;
  const float reach_m = least_reach_m + 2 * mine.run_speed * lead_s;

  chosen_.clear();
  for (const protocol::Entity& entity : snapshot.frame.entities) {
    if (&entity != &own && distance_m(entity, own) < reach_m) chosen_.push_back(&entity);
  }
  // Players that pass through this one matter only for the crates that they push.
  const bool any_crate = !chosen_.empty() && chosen_.back()->id >= sim::max_players;
  if (!mine.collide && !any_crate) chosen_.clear();
  const std::size_t max_neighbours = std::clamp<std::size_t>(
      neighbour_ticks / (present - confirmed_tick_ + 1), least_neighbours, most_neighbours);
  if (chosen_.size() > max_neighbours) {
    std::ranges::nth_element(chosen_, chosen_.begin() + max_neighbours, {},
                             [&](const auto* entity) { return distance_m(*entity, own); });
    chosen_.resize(max_neighbours);
  }
  chosen_.push_back(&own);
  std::ranges::sort(chosen_, {}, &protocol::Entity::id);

  confirmed_.clear();
  for (const protocol::Entity* entity : chosen_) {
    sim::Thing body{protocol::dequantise(*entity)};
    if (entity == &own) body.motor = snapshot.motor;
    if (const sim::Thing* predicted = find_body(history_at(confirmed_tick_), body.id)) {
      // The player's motor holds the bits that were rounded off, so a wrong guess is no help.
      const sim::Thing best = entity->stale ? *predicted : refined(body, *predicted);
      if (entity != &own || best == *predicted) body = best;
    }
    confirmed_.push_back(body);
  }
}

void Predictor::simulate_again(sim::Tick present, const InputLog& inputs) {
  world_.restore(confirmed_tick_, confirmed_, tunings_);
  retuned_ = false;
  previewed_buttons_.reset();
  while (tick() < present) step(inputs);
}

float Predictor::note_corrections() {
  float own_m = 0;
  for (const sim::Thing& was : before_) {
    const sim::Thing* is = world_->find(was.id);
    if (is == nullptr) continue;
    corrections_.push_back({was.id, is->position - was.position, turn_between(was.angle, is->angle),
                            is->warps != was.warps});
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
  history_at(tick()).assign(world_->bodies().begin(), world_->bodies().end());
  previewed_buttons_.reset();
}

void Predictor::tune(const Tunings& tunings) {
  tunings_ = tunings;
  retuned_ = true;
}

const sim::Thing* Predictor::player() const { return find_body(bodies(), player_); }

std::span<const sim::Thing> Predictor::bodies() const {
  return running_ ? world_->bodies() : std::span<const sim::Thing>();
}

std::span<const sim::Thing> Predictor::preview(sim::Buttons buttons) {
  if (!running_ || !can_step()) return bodies();
  if (!preview_) preview_.emplace(level_, world_->settings(), player_);
  if (previewed_buttons_ != buttons) {
    preview_->restore(tick(), bodies(), tunings_);
    preview_->step(buttons);
    previewed_buttons_ = buttons;
  }
  return (*preview_)->bodies();
}

}  // namespace seamless::client
