#include <algorithm>

#include <message_generated.h>

#include <seamless/protocol/message.hpp>

#include "wire/byte_io.hpp"
#include "wire/classes.hpp"
#include "wire/flat_fields.hpp"
#include "wire/scripts.hpp"

namespace seamless::protocol {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

/// Thrown past the readers below, for a sound FlatBuffer with impossible contents.
struct Malformed {};

void require(bool condition) {
  if (!condition) throw Malformed{};
}

sim::PlayerId player_id(std::uint16_t id) {
  require(id < sim::max_players);
  return id;
}

auto write(Builder& builder, const Welcome& welcome) {
  return wire::CreateWelcomeDirect(builder, welcome.player, welcome.room.c_str(),
                                   welcome.mode.c_str(), welcome.tick);
}

Message read(const wire::Welcome& welcome) {
  require(welcome.player() < sim::max_players || welcome.player() == sim::no_body);
  return Welcome{welcome.player(), text_of(welcome.room()), text_of(welcome.mode()),
                 welcome.tick()};
}

auto write(Builder& builder, const Stage& stage) {
  const auto name = builder.CreateString(stage.level_name);
  const auto hash = write_bytes(builder, stage.level_hash);
  const auto settings = builder.CreateString(to_text(stage.settings));
  const auto abilities = stage.abilities_hash ? write_bytes(builder, *stage.abilities_hash) : 0;
  return wire::CreateStage(builder, stage.number, stage.new_match, name, hash, stage.level_bytes,
                           settings, write_classes(builder, stage.classes), abilities);
}

sim::LevelHash hash_in(const flatbuffers::Vector<std::uint8_t>* bytes) {
  require(view_of(bytes).size() == sizeof(sim::LevelHash));
  return ByteReader(view_of(bytes)).get<sim::LevelHash>();
}

Message read(const wire::Stage& stage) {
  require(stage.level_bytes() <= sim::max_compiled_level_bytes);
  auto classes = read_classes(stage.classes());
  if (!classes) throw Malformed{};
  return Stage{stage.number(),
               stage.new_match(),
               text_of(stage.level_name()),
               hash_in(stage.level_hash()),
               stage.level_bytes(),
               sim::settings_from_text(text_of(stage.settings())),
               std::move(*classes),
               stage.abilities_hash() != nullptr ? std::optional(hash_in(stage.abilities_hash()))
                                                 : std::nullopt};
}

auto write(Builder& builder, const AbilitiesRequest& request) {
  return wire::CreateAbilitiesRequest(builder, request.stage);
}

Message read(const wire::AbilitiesRequest& request) { return AbilitiesRequest{request.stage()}; }

auto write(Builder& builder, const AbilityScripts& abilities) {
  return wire::CreateAbilityScripts(builder,
                                    write_scripts<wire::Script>(builder, abilities.scripts));
}

Message read(const wire::AbilityScripts& abilities) {
  auto scripts = read_scripts(abilities.scripts(), sim::script_limit::bytes_for_clients);
  if (!scripts) throw Malformed{};
  return AbilityScripts{std::move(*scripts)};
}

auto write(Builder& builder, const LevelRequest& request) {
  return wire::CreateLevelRequest(builder, request.stage, request.accepts_zstd);
}

Message read(const wire::LevelRequest& request) {
  return LevelRequest{request.stage(), request.accepts_zstd()};
}

auto write(Builder& builder, const LevelChunk& chunk) {
  return wire::CreateLevelChunkDirect(builder, &chunk.data, chunk.zstd_bytes);
}

Message read(const wire::LevelChunk& chunk) {
  const ByteView data = view_of(chunk.data());
  return LevelChunk{{data.begin(), data.end()}, chunk.zstd_bytes()};
}

auto write(Builder& builder, const Draining& draining) {
  return wire::CreateDraining(builder, draining.timeout_s);
}

Message read(const wire::Draining& draining) { return Draining{draining.timeout_s()}; }

auto write(Builder& builder, const sim::PlayerJoined& joined) {
  return wire::CreatePlayerJoinedDirect(builder, joined.player.id, joined.player.name.c_str(),
                                        joined.player.is_bot);
}

Message read(const wire::PlayerJoined& joined) {
  return sim::PlayerJoined{{player_id(joined.id()), text_of(joined.name()), {}, joined.is_bot()}};
}

auto write(Builder& builder, const sim::PlayerLeft& left) {
  return wire::CreatePlayerLeft(builder, left.id);
}

Message read(const wire::PlayerLeft& left) { return sim::PlayerLeft{player_id(left.id())}; }

auto write(Builder& builder, const sim::PlayerTuned& tuned) {
  return wire::CreatePlayerTunedDirect(builder, tuned.id,
                                       sim::to_text({.player = tuned.settings}).c_str());
}

Message read(const wire::PlayerTuned& tuned) {
  return sim::PlayerTuned{player_id(tuned.id()),
                          sim::settings_from_text(text_of(tuned.settings())).player};
}

auto write(Builder& builder, const sim::Event& event) {
  const char* label = event.label.text().empty() ? nullptr : event.label.c_str();
  return wire::CreateEventDirect(builder, event.tick, static_cast<std::uint8_t>(event.type),
                                 event.body, event.subject, event.position.x, event.position.y,
                                 label);
}

Message read(const wire::Event& event) {
  const auto type = static_cast<sim::EventType>(event.type());
  if (type > sim::EventType::emitted) return UnknownMessage{};
  const sim::Vec2 position{event.x(), event.y()};
  require(is_finite(position));
  return sim::Event{event.tick(),    type,     event.body(),
                    event.subject(), position, sim::EventLabel(text_of(event.label()))};
}

auto write(Builder& builder, const sim::GameMessage& message) {
  return wire::CreateGameMessage(builder, write_bytes(builder, bytes_of(message.data)));
}

Message read(const wire::GameMessage& message) {
  require(view_of(message.data()).size() <= sim::max_message_bytes);
  return sim::GameMessage{text_of(message.data())};
}

auto write(Builder& builder, const sim::StatePublished& state) {
  const auto key = builder.CreateString(state.key);
  return wire::CreateStatePublished(builder, key, write_bytes(builder, bytes_of(state.value)));
}

Message read(const wire::StatePublished& state) {
  return sim::StatePublished{text_of(state.key()), text_of(state.value())};
}

auto write(Builder& builder, const sim::Result& result) {
  std::vector<flatbuffers::Offset<wire::Standing>> standings;
  standings.reserve(result.standings.size());
  for (const sim::Standing& standing : result.standings) {
    standings.push_back(wire::CreateStandingDirect(
        builder, standing.player.id, standing.player.name.c_str(), standing.place, standing.score,
        standing.note.c_str(), standing.player.is_bot));
  }
  return wire::CreateResultDirect(builder, result.summary.c_str(), &standings);
}

Message read(const wire::Result& table) {
  sim::Result result{text_of(table.summary())};
  if (table.standings() == nullptr) return result;
  require(table.standings()->size() <= sim::max_bodies);
  for (const wire::Standing* standing : *table.standings()) {
    result.standings.push_back({{standing->id(), text_of(standing->name()), {}, standing->is_bot()},
                                standing->place(),
                                standing->score(),
                                text_of(standing->note())});
  }
  return result;
}

template <typename Table>
auto wrap(Builder& builder, flatbuffers::Offset<Table> content) {
  return wire::CreateMessage(builder, wire::ContentTraits<Table>::enum_value, content.Union());
}

template <typename Table, typename... Others>
Message read_content(const wire::Message& message) {
  if (message.content_type() == wire::ContentTraits<Table>::enum_value) {
    require(message.content() != nullptr);
    return read(*static_cast<const Table*>(message.content()));
  }
  if constexpr (sizeof...(Others) > 0) return read_content<Others...>(message);
  return UnknownMessage{};
}

}  // namespace

Message to_message(const sim::NewsItem& item) {
  return std::visit([](const auto& content) { return Message(content); }, item);
}

Bytes encode_message(const Message& message) {
  Builder builder;
  builder.Finish(std::visit(
      Overloaded{[&](const UnknownMessage&) { return wire::CreateMessage(builder); },
                 [&](const auto& content) { return wrap(builder, write(builder, content)); }},
      message));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::optional<Message> decode_message(ByteView bytes) {
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* message = verified_root<wire::Message>(aligned);
  if (message == nullptr) return std::nullopt;
  try {
    return read_content<wire::Welcome, wire::Stage, wire::LevelRequest, wire::LevelChunk,
                        wire::Draining, wire::PlayerJoined, wire::PlayerLeft, wire::PlayerTuned,
                        wire::Event, wire::GameMessage, wire::StatePublished, wire::Result,
                        wire::AbilitiesRequest, wire::AbilityScripts>(*message);
  } catch (const Malformed&) {
    return std::nullopt;
  } catch (const sim::SettingError&) {
    return std::nullopt;
  }
}

}  // namespace seamless::protocol
