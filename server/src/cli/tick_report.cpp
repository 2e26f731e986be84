#include "cli/tick_report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/thing_report.hpp"
#include "service/json.hpp"

namespace seamless::server {
namespace {

std::string motion_json(const sim::Body* body) {
  if (body == nullptr) return R"("x":null,"y":null,"vx":null,"vy":null,"grounded":false)";
  return fmt::format(R"("x":{:.5f},"y":{:.5f},"vx":{:.4f},"vy":{:.4f},"grounded":{})",
                     body->position.x, body->position.y, body->velocity.x, body->velocity.y,
                     body->has(sim::body_flag::grounded));
}

Json events_of(const sim::World& world, sim::PlayerId player, std::span<const sim::News> news) {
  Json events = Json::array();
  for (const sim::Event& event : world.events()) {
    // A switch that a crate presses changes the player's way as much as one that it presses itself.
    const bool concerns_it = event.body == player || event.type == sim::EventType::switched;
    if (concerns_it && event.type != sim::EventType::emitted) events.push_back(name(event.type));
  }
  for (const sim::News& each : news) {
    const auto* event = std::get_if<sim::Event>(&each.item);
    if (event != nullptr && event->type == sim::EventType::emitted)
      events.push_back(event->label.text());
  }
  return events;
}

/// Only the keys that have something to say.
Json game_of(const sim::World& world, sim::PlayerId player, std::span<const sim::News> news) {
  Json game = Json::object();
  const std::vector<sim::FieldSpec>& fields = (*world.classes())[sim::player_class].fields;
  for (std::size_t place = 0; place < fields.size(); ++place) {
    std::visit(
        [&]<typename Value>(const Value& value) {
          if constexpr (std::is_same_v<Value, sim::ThingId>) {
            game["fields"][fields[place].name] =
                value.body != sim::no_body ? Json(value.body) : Json();
          } else {
            game["fields"][fields[place].name] = value;
          }
        },
        world.view().field(player, sim::player_class, static_cast<sim::Slot>(place)));
  }
  for (const sim::News& each : news) {
    if (each.recipient != sim::no_body && each.recipient != player) continue;
    if (const auto* state = std::get_if<sim::StatePublished>(&each.item))
      game["published"][state->key] = state->value;
    if (const auto* message = std::get_if<sim::GameMessage>(&each.item))
      game["messages"].push_back(message->data);
    if (const auto* result = std::get_if<sim::Result>(&each.item)) game["result"] = result->summary;
  }
  return game;
}

}  // namespace

std::string tick_json(const sim::World& world, sim::PlayerId player,
                      std::span<const sim::News> news, bool with_things) {
  std::string line =
      fmt::format(R"({{"tick":{},{},"events":{})", world.tick(), motion_json(world.find(player)),
                  to_text(events_of(world, player, news)));
  const Json game = game_of(world, player, news);
  for (const auto& [key, value] : game.items())
    line += fmt::format(R"(,"{}":{})", key, to_text(value));
  if (with_things) line += R"(,"things":)" + things_json(world, player);
  return line + '}';
}

}  // namespace seamless::server
