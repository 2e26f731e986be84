#include "bots/racer.hpp"

#include <utility>

namespace seamless::loadtest {

void Racer::hear(const protocol::Message& message, Tally& tally) {
  wander_.hear(message, tally);
  if (const auto* welcome = std::get_if<protocol::Welcome>(&message)) {
    player_ = welcome->player;
  } else if (const auto* stage = std::get_if<protocol::Stage>(&message)) {
    round_ = Round{*stage};
    if (stage->new_match) race_ = {};
  } else if (const auto* state = std::get_if<sim::StatePublished>(&message); state && round_) {
    const std::optional<sim::Tick> time_before = race_.racers[player_].time_ticks;
    race_.read(state->key, state->value);
    const sim::Racer& racer = race_.racers[player_];
    if (racer.time_ticks && !time_before) finish(tally);
    if (race_.round > 0) round_->checkpoints = racer.checkpoints;
  } else if (const auto* event = std::get_if<sim::Event>(&message); event && round_) {
    if (event->body == player_ && race_.round == 0) follow_event(*event, tally);
  }
}

/// Where no race keeps the score, as in a lobby or a sandbox, the bot does.
void Racer::follow_event(const sim::Event& event, Tally& tally) {
  if (!round_->chart) return;
  const sim::Level& level = round_->chart->level->level;
  const std::optional<std::size_t> target = sim::race_target(level, round_->checkpoints);
  if (!target) return;
  if (event.type == sim::EventType::checkpoint && event.subject == target) ++round_->checkpoints;
  if (event.type == sim::EventType::finish && level.zones[*target].role == sim::Role::goal) {
    const bool is_lobby = race_.rounds > 0;
    if (!is_lobby && !round_->has_finished) finish(tally);
    round_->has_finished = true;
  }
}

void Racer::finish(Tally& tally) {
  ++tally.finishes;
  if (!std::exchange(has_ever_finished_, true)) ++tally.finishers;
}

void Racer::see(const client::Snapshot& snapshot, const sim::Body& self) {
  wander_.see(snapshot, self);
  if (!round_ || !round_->pilot || snapshot.stage != round_->stage.number) return;
  bodies_.clear();
  for (const protocol::Entity& entity : snapshot.frame.entities) {
    bodies_.push_back(protocol::dequantise(entity));
  }
  round_->pilot->observe(snapshot.frame.tick, {self, snapshot.motor}, bodies_, *round_->fields);
}

void Racer::prepare(client::Connection& connection, protocol::Time now) {
  if (!round_ || round_->chart) return;
  round_->chart = atlas_.chart(round_->stage, connection, now);
  if (!round_->chart || !round_->chart->routes) return;
  round_->fields = &connection.fields();
  round_->pilot.emplace(round_->chart->routes, seed_++,
                        sim::classes_on(*round_->chart->level, round_->stage.classes));
}

sim::Buttons Racer::buttons(sim::Tick tick) {
  if (!round_ || !round_->chart) return 0;
  if (!round_->pilot || round_->has_finished) return wander_.buttons(tick);
  round_->pilot->set_checkpoints_taken(round_->checkpoints);
  return round_->pilot->buttons(tick);
}

}  // namespace seamless::loadtest
