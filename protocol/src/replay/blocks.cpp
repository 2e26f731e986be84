#include "replay/blocks.hpp"

#include <algorithm>

#include "wire/scripts.hpp"

namespace seamless::protocol {
namespace {

/// FlatBuffers lets many tables share one string, so these bound what a small block unfolds to.
constexpr std::size_t max_header_bytes = (std::size_t{64} << 10U) + sim::script_limit::bytes;
constexpr std::size_t max_settings = 1024;
/// Both are beyond a full chunk followed by the busiest tick that a match allows.
constexpr std::size_t max_chunk_entries = std::size_t{1} << 17U;
constexpr std::size_t max_chunk_data_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_chunk_ticks = 1024;
/// Playback counts ticks in doubles.
constexpr sim::Tick max_start_tick = sim::Tick{1} << 52U;

void require(bool condition, const char* fault) {
  if (!condition) throw ReplayError(fault);
}

}  // namespace

const stored::Block& verified_block(ByteView bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  require(stored::VerifyBlockBuffer(verifier), "a block is malformed");
  return *stored::GetBlock(bytes.data());
}

ReplayHeader read_header(ByteView block) {
  const stored::Header* header = verified_block(block).content_as_Header();
  require(header != nullptr && block.size() <= max_header_bytes &&
              header->settings()->size() <= max_settings && header->start_tick() <= max_start_tick,
          "the header is malformed");
  ReplayHeader read{.release = header->release()->str(),
                    .simulation_version = header->simulation_version(),
                    .mode = header->mode()->str(),
                    .mode_version = header->mode_version(),
                    .room = header->room()->str(),
                    .started_unix_s = header->started_unix_s(),
                    .seed = header->seed(),
                    .start_tick = header->start_tick(),
                    .level_hash = read_hash(*header->level_hash()),
                    .seats = header->seats(),
                    .code = text_of(header->code()),
                    .is_journal = header->is_journal()};
  auto scripts = read_scripts(header->scripts(), sim::script_limit::bytes);
  if (!scripts) throw ReplayError("the scripts are too large");
  read.scripts = std::move(*scripts);
  std::size_t settings_bytes = 0;
  for (const stored::Setting* setting : *header->settings()) {
    settings_bytes += setting->key()->size() + setting->value()->size();
    require(settings_bytes <= max_header_bytes, "the header is malformed");
    read.settings.push_back({setting->key()->str(), setting->value()->str()});
  }
  for (std::size_t index = 0; index < flatbuffers::VectorLength(header->level_order()); ++index) {
    settings_bytes +=
        read.level_order.emplace_back(header->level_order()->Get(index)->str()).size();
    require(settings_bytes <= max_header_bytes, "the header is malformed");
  }
  return read;
}

sim::LevelHash read_hash(const flatbuffers::Vector<std::uint8_t>& hash) {
  sim::LevelHash read{};
  require(hash.size() == read.size(), "a level's hash is malformed");
  std::ranges::copy(view(hash), read.begin());
  return read;
}

std::optional<Stage> read_stage(const stored::Chunk& chunk) {
  if (chunk.stage() == nullptr) return std::nullopt;
  const std::optional<Message> message = decode_message(view(*chunk.stage()));
  const Stage* stage = message ? std::get_if<Stage>(&*message) : nullptr;
  if (stage == nullptr) throw ReplayError("a stage is malformed");
  return *stage;
}

void check_entries(const stored::Chunk& chunk) {
  const std::size_t ticks = chunk.hashes()->size();
  require(ticks > 0 && ticks <= max_chunk_ticks && chunk.entries()->size() <= max_chunk_entries &&
              chunk.data()->size() <= max_chunk_data_bytes,
          "a chunk is empty or too large");
  std::size_t step = 0;
  std::size_t data_bytes = 0;
  for (const stored::Entry* entry : *chunk.entries()) {
    require(entry->step() >= step && entry->step() < ticks, "an entry is out of order");
    const bool is_of_a_seat = entry->kind() <= stored::Kind::message ||
                              entry->kind() == stored::Kind::loading ||
                              entry->kind() == stored::Kind::away;
    require(!is_of_a_seat || entry->player() < sim::max_players, "an entry names no seat");
    const bool has_two_texts =
        entry->kind() == stored::Kind::join || entry->kind() == stored::Kind::player_data;
    require(!has_two_texts || entry->value() <= entry->size(), "a join is malformed");
    step = entry->step();
    data_bytes += entry->size();
  }
  require(data_bytes <= chunk.data()->size(), "a chunk lacks data");
}

}  // namespace seamless::protocol
