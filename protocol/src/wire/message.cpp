#include <algorithm>

#include <message_generated.h>

#include <seamless/protocol/message.hpp>

#include "wire/byte_io.hpp"
#include "wire/classes.hpp"
#include "wire/flat_fields.hpp"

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
  return wire::CreateStage(builder, stage.number, stage.new_match, name, hash, stage.level_bytes,
                           settings, write_classes(builder, stage.classes));
}

Message read(const wire::Stage& stage) {
  const ByteView hash = view_of(stage.level_hash());
  require(hash.size() == sizeof(sim::LevelHash));
  require(stage.level_bytes() <= sim::max_compiled_level_bytes);
  auto classes = read_classes(stage.classes());
  if (!classes) throw Malformed{};
  return Stage{stage.number(),
               stage.new_match(),
               text_of(stage.level_name()),
               ByteReader(hash).get<sim::LevelHash>(),
               stage.level_bytes(),
               sim::settings_from_text(text_of(stage.settings())),
               std::move(*classes)};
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
  return wire::CreatePlayerJoinedDirect(builder, joined.player.id, joined.player.name.c_str());
}

Message read(const wire::PlayerJoined& joined) {
  return sim::PlayerJoined{{player_id(joined.id()), text_of(joined.name())}};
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
    standings.push_back(wire::CreateStandingDirect(builder, standing.player.id,
                                                   standing.player.name.c_str(), standing.place,
                                                   standing.score, standing.note.c_str()));
  }
  return wire::CreateResultDirect(builder, result.summary.c_str(), &standings);
}

Message read(const wire::Result& table) {
  sim::Result result{text_of(table.summary())};
  if (table.standings() == nullptr) return result;
  require(table.standings()->size() <= sim::max_bodies);
  for (const wire::Standing* standing : *table.standings()) {
    result.standings.push_back({{standing->id(), text_of(standing->name())},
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
                        wire::Event, wire::GameMessage, wire::StatePublished, wire::Result>(
        *message);
  } catch (const Malformed&) {
    return std::nullopt;
  } catch (const sim::SettingError&) {
    return std::nullopt;
  }
}

}  // namespace seamless::protocol
