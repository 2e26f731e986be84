#include <limits>
#include <utility>

#include <seamless/protocol/field_delta.hpp>
#include <seamless/protocol/input_extras.hpp>
#include <seamless/protocol/replay/writer.hpp>

#include "replay/framing.hpp"
#include "replay_generated.h"
#include "wire/scripts.hpp"

namespace seamless::protocol {
namespace {

constexpr std::size_t chunk_seconds = 2;
constexpr std::size_t large_chunk_bytes = std::size_t{256} << 10U;

ByteView bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace

std::size_t ReplayChunk::size_bytes() const {
  return stage.size() + std::span(hashes).size_bytes() + std::span(entries).size_bytes() +
         data.size();
}

template <typename Kind>
void ChunkBuilder::add_entry(Kind kind, sim::PlayerId player, ByteView data, std::uint8_t value) {
  chunk_.entries.push_back({static_cast<std::uint16_t>(chunk_.hashes.size()), player,
                            static_cast<std::uint8_t>(kind), value,
                            static_cast<std::uint32_t>(data.size())});
  chunk_.data.insert(chunk_.data.end(), data.begin(), data.end());
}

void ChunkBuilder::begin_stage(const Stage& stage) {
  chunk_.stage = encode_message(stage);
  tick_rate_ = stage.settings.tick_rate;
  fields_revision_ = 0;
}

void ChunkBuilder::add(const sim::MatchCall& call) {
  if (const auto* joined = std::get_if<sim::PlayerJoined>(&call)) {
    const sim::Player& player = joined->player;
    add_entry(stored::Kind::join, player.id, bytes_of(player.name + player.account),
              static_cast<std::uint8_t>(player.name.size()));
    for (const auto& [key, value] : player.data) {
      add_entry(stored::Kind::player_data, player.id, bytes_of(key + value),
                static_cast<std::uint8_t>(key.size()));
    }
  } else if (const auto* message = std::get_if<sim::PlayerMessage>(&call)) {
    add_entry(stored::Kind::message, message->sender, bytes_of(message->data));
  } else if (const auto* change = std::get_if<sim::PlayerLoading>(&call)) {
    add_entry(stored::Kind::loading, change->id, {}, change->loading ? 1 : 0);
  } else if (const auto* silence = std::get_if<sim::PlayerAway>(&call)) {
    add_entry(stored::Kind::away, silence->id, {}, silence->away ? 1 : 0);
  } else {
    add_entry(stored::Kind::leave, std::get<sim::PlayerLeft>(call).id);
  }
}

void ChunkBuilder::add(const sim::SeatInputs& inputs) {
  if (inputs == inputs_) return;
  for (std::size_t seat = 0; seat < inputs.size(); ++seat) {
    if (inputs[seat] == inputs_[seat]) continue;
    encode_extras({&inputs[seat], 1}, delta_);
    add_entry(stored::Kind::buttons, seat, delta_, sim::low_buttons(inputs[seat]));
  }
  inputs_ = inputs;
}

void ChunkBuilder::add(const sim::News& news) {
  add_entry(stored::Kind::news, news.recipient, encode_message(to_message(news.item)));
}

void ChunkBuilder::add(const Frame& frame) {
  frame_ = frame;
  // Nobody predicts a replay.
  for (Entity& entity : frame_.entities) entity.controls = {};
  encode_delta(baseline_, frame_, tick_rate_, delta_);
  add_entry(stored::Kind::snapshot, sim::no_body, delta_);
  std::swap(baseline_, frame_);
}

void ChunkBuilder::add(const sim::FieldTable& fields) {
  fields_revision_ = encode_field_delta(fields, fields_revision_, sim::no_body,
                                        std::numeric_limits<std::size_t>::max(), delta_);
  if (!delta_.empty()) add_entry(stored::Kind::fields, sim::no_body, delta_);
}

void ChunkBuilder::end_tick(std::uint64_t state_hash) {
  chunk_.hashes.push_back(static_cast<std::uint32_t>(state_hash));
}

bool ChunkBuilder::full() const {
  return chunk_.hashes.size() >= chunk_seconds * tick_rate_ ||
         chunk_.size_bytes() >= large_chunk_bytes;
}

ReplayChunk ChunkBuilder::take() {
  // A copy, so that the buffers stay and the ticks to come allocate nothing.
  ReplayChunk taken = chunk_;
  chunk_.stage.clear();
  chunk_.hashes.clear();
  chunk_.entries.clear();
  chunk_.data.clear();
  // Each chunk's snapshots stand alone, which is what makes seeking quick.
  baseline_.tick = 0;
  baseline_.entities.clear();
  return taken;
}

struct ReplayEncoder::Tools {
  flatbuffers::FlatBufferBuilder builder;
  BlockPacker packer;

  auto vector(ByteView bytes) { return builder.CreateVector(bytes.data(), bytes.size()); }

  template <typename Table>
  void append(flatbuffers::Offset<Table> content, std::uint32_t number, Bytes& file) {
    builder.Finish(stored::CreateBlock(builder, stored::ContentTraits<Table>::enum_value,
                                       content.Union(), number));
    const flatbuffers::DetachedBuffer block = builder.Release();
    packer.append({block.data(), block.size()}, file);
  }
};

ReplayEncoder::ReplayEncoder() : tools_(std::make_unique<Tools>()) {}
ReplayEncoder::~ReplayEncoder() = default;

void ReplayEncoder::append_header(const ReplayHeader& header, Bytes& file) {
  auto& builder = tools_->builder;
  std::vector<flatbuffers::Offset<stored::Setting>> settings;
  settings.reserve(header.settings.size());
  for (const sim::SettingChange& change : header.settings) {
    settings.push_back(
        stored::CreateSettingDirect(builder, change.key.c_str(), change.value.c_str()));
  }
  const auto stored_settings = builder.CreateVector(settings);
  const auto release = builder.CreateString(header.release);
  const auto mode = builder.CreateString(header.mode);
  const auto room = builder.CreateString(header.room);
  const auto level_hash = tools_->vector(header.level_hash);
  const auto scripts = write_scripts<stored::Script>(builder, header.scripts);
  const auto code = builder.CreateString(header.code);
  const auto level_order = builder.CreateVectorOfStrings(header.level_order);
  append_preamble(file);
  tools_->append(stored::CreateHeader(builder, release, header.simulation_version, mode,
                                      header.mode_version, room, header.started_unix_s, header.seed,
                                      header.start_tick, stored_settings, level_hash, scripts,
                                      header.seats, code, level_order, header.is_journal),
                 header.is_journal ? 0 : 1, file);
}

void ReplayEncoder::append_status(bool is_finished, Bytes& file) {
  // Neither value occurs elsewhere in the block, so both compress alike.
  const stored::State state = is_finished ? stored::State::finished : stored::State::recording;
  tools_->append(stored::CreateStatus(tools_->builder, state), status_number, file);
}

void ReplayEncoder::append_level(const sim::CompiledLevel& level, std::uint32_t number,
                                 Bytes& file) {
  const auto hash = tools_->vector(level.hash);
  const auto secrets = level.secrets.empty() ? 0 : tools_->vector(level.secrets);
  tools_->append(stored::CreateLevel(tools_->builder, hash, tools_->vector(level.bytes), secrets),
                 number, file);
}

void ReplayEncoder::append_chunk(const ReplayChunk& chunk, std::uint32_t number, Bytes& file) {
  std::vector<stored::Entry> entries;
  entries.reserve(chunk.entries.size());
  for (const ReplayChunk::Entry& entry : chunk.entries) {
    entries.emplace_back(entry.step, entry.player, static_cast<stored::Kind>(entry.kind),
                         entry.value, entry.size);
  }
  tools_->append(
      stored::CreateChunkDirect(tools_->builder, chunk.stage.empty() ? nullptr : &chunk.stage,
                                &chunk.hashes, &entries, &chunk.data),
      number, file);
}

void ReplayEncoder::append_roster(const std::string& json, Bytes& file) {
  tools_->append(stored::CreateRoster(tools_->builder, tools_->builder.CreateString(json)), 0,
                 file);
}

void ReplayEncoder::append_end(const std::optional<std::string>& failure, std::uint32_t number,
                               Bytes& file) {
  tools_->append(stored::CreateEndDirect(tools_->builder, failure ? failure->c_str() : nullptr),
                 number, file);
}

}  // namespace seamless::protocol
