#include "sim/world/abilities.hpp"

#include <stdexcept>
#include <string>

#include "sim/character/controller_state.hpp"
#include "sim/core/field_values.hpp"
#include "sim/core/launches.hpp"
#include "sim/world/argument_checks.hpp"
#include "sim/world/queries.hpp"
#include "sim/world/systems.hpp"

namespace seamless::sim {
namespace {

const FieldSpec& predicted_field(const FieldSpec& field, bool is_own) {
  if (field.seen_by == SeenBy::everyone || (field.seen_by == SeenBy::owner && is_own)) return field;
  throw std::invalid_argument("abilities cannot use the field '" + field.name +
                              "', since the player's client is not sent it: change its seen_by");
}

}  // namespace

void Abilities::run(World& world, PlayerId player, const PlayerInput& input) {
  const Thing* body = world.find(player);
  if (body == nullptr) return;
  AbilityTurn turn(world, player, input);
  if (!body->has(body_flag::frozen)) on_turn(turn);
}

AbilityTurn::AbilityTurn(World& world, PlayerId player, const PlayerInput& input)
    : world_(world), player_(player), input_(input) {
  Thing& body = world.systems_->things[player];
  ControllerState state = ControllerState::of(body);
  last_buttons_ = state.buttons | state.high_buttons << 8U;
  state.high_buttons = input.buttons >> 8U;
  state.store(body);
}

const PlayerSettings& AbilityTurn::settings() const {
  return world_.systems_->characters[player_].settings;
}

std::optional<CastHit> AbilityTurn::contact(Vec2 way) const {
  // It sets out from within the body, and is narrower, so that a floor is no wall.
  constexpr float inset_m = 0.04F;
  constexpr float reach_m = 0.05F;
  const Thing& body = player();
  return cast_in(world_, {.from = body.position,
                          .to = body.position + way * (inset_m + reach_m),
                          .size = body.size - Vec2{inset_m, inset_m} * 2,
                          .filter = {.players = settings().collide, .ignore = player_}});
}

FieldValue AbilityTurn::field(const Body& holder, std::string_view name) const {
  const StateView view = world_.view();
  const Slot place = view.slot_of(holder.class_id, name);
  predicted_field(view.classes[holder.class_id].fields[place],
                  holder.id == player_ || holder.owner == player_);
  return view.field(holder.id, holder.class_id, place);
}

void AbilityTurn::set_field(std::string_view name, const FieldValue& value) {
  const StateView view = world_.view();
  const Slot place = view.slot_of(player_class, name);
  const FieldSpec& field = predicted_field(view.classes[player_class].fields[place], true);
  world_.set_field({player_, place}, to_entry(field, value, player_));
}

void AbilityTurn::set_velocity(Vec2 velocity) {
  world_.set_velocity(player_, velocity, 0);
  Thing& body = world_.systems_->things[player_];
  if (body.has(body_flag::grounded)) return;
  ControllerState state = ControllerState::of(body);
  state.set_base_velocity({});
  state.store(body);
}

void AbilityTurn::tune(const PlayerSettings& tuned) {
  const PlayerSettings& now = settings();
  require(tuned.width == now.width && tuned.height == now.height && tuned.rigid == now.rigid &&
              tuned.collide == now.collide,
          "width, height, rigid and collide cannot change for one tick: set them from the rules");
  checked({.player = tuned});
  auto& lasting = world_.systems_->lasting_settings;
  if (lasting.empty() || lasting.back().first != player_) lasting.emplace_back(player_, now);
  world_.systems_->characters.tune(player_, tuned);
}

void AbilityTurn::emit(std::string_view label, Vec2 position, std::uint32_t value) {
  require(++events_ <= most_of_each, "abilities may emit up to 8 events for a player in a tick");
  require(label.size() <= EventLabel::max_bytes, "an event's label may have up to 23 bytes");
  check_position(position);
  world_.systems_->events.raise(
      {0, EventType::emitted, player_, value, position, EventLabel(label)});
}

BodyId AbilityTurn::launch(ThingSpawn spawn) {
  require(++launches_ <= most_of_each,
          "abilities may launch up to 8 things for a player in a tick");
  const ClassCatalogue& classes = *world_.classes();
  const ClassId class_id = classes.named(spawn.class_name);
  require(classes.is_declared(class_id) && classes[class_id].motion != Motion::controlled,
          "what is launched must be of a class that the game declares, and no walker");

  World::Systems& systems = *world_.systems_;
  const FieldKey counter{player_, slot::launches};
  const auto number = static_cast<std::uint64_t>(systems.fields.number(counter));
  const ThingId id = launched_id(player_, number);
  spawn.owner = player_;
  Thing thing = world_.describe(id.body, class_id, spawn);
  thing.generation = id.generation;
  thing.warps = static_cast<std::uint8_t>(id.generation);

  systems.remove(id.body);
  systems.fields.set(counter, static_cast<std::int64_t>(number + 1));
  systems.free_bodies.begin(systems.things.add_copy(thing));
  systems.disturb(id.body);
  systems.events.raise(EventType::launched, player(), id.body);
  return id.body;
}

}  // namespace seamless::sim
