#include "core/journal.hpp"

#include <algorithm>
#include <utility>

#include <seamless/cli/internal/command.hpp>

#include "sim/rules/mode_scripts.hpp"

namespace seamless::server {
namespace {

/// A game that names no more levels than this takes them all along, played or not.
constexpr std::size_t max_levels_ahead = 16;

}  // namespace

protocol::ReplayHeader header_of(const sim::MatchDefinition& definition) {
  return {.release = std::string(cli::version()),
          .simulation_version = sim::simulation_version,
          .mode = definition.mode.name,
          .mode_version = definition.mode.version,
          .room = definition.name,
          .seed = definition.seed,
          .start_tick = definition.first_tick,
          .settings = definition.settings,
          .level_hash = definition.level->hash,
          .scripts = definition.mode.scripts ? definition.mode.scripts->all : sim::Scripts{},
          .seats = definition.seats,
          .code = definition.code,
          .level_order = definition.mode.levels};
}

protocol::Stage stage_of(const sim::Match& match, bool new_match) {
  const sim::CompiledLevel& level = *match.level();
  return {.number = static_cast<std::uint8_t>(match.stage()),
          .new_match = new_match,
          .level_name = level.level.name,
          .level_hash = level.hash,
          .level_bytes = static_cast<std::uint32_t>(level.bytes.size()),
          .settings = match.world().settings(),
          .classes = match.definition().mode.classes};
}

void JournalWriter::record(const sim::Match& match, RoomId room, protocol::Duration period,
                           std::vector<JournalEntry>& entries) {
  if (match.stage() != stage_) {
    // The match has moved on from those ticks, so they go without a hash.
    if (!chunk_.empty()) entries.push_back({room, nullptr, level_, chunk_.take()});
    chunk_.begin_stage(stage_of(match, !stage_));
    stage_ = match.stage();
    level_ = match.level();
  }
  for (const sim::MatchCall& call : match.calls()) chunk_.add(call);
  chunk_.add(match.inputs());
  chunk_.end_tick(0);
  const bool is_due = static_cast<double>(chunk_.ticks()) >=
                      protocol::to_seconds(period) * match.world().settings().tick_rate;
  if (!has_begun_ || is_due || chunk_.full()) flush(match, room, entries);
}

void JournalWriter::flush(const sim::Match& match, RoomId room,
                          std::vector<JournalEntry>& entries) {
  if (chunk_.empty()) return;
  JournalEntry& entry = entries.emplace_back(JournalEntry{room, nullptr, level_, chunk_.take()});
  entry.chunk.hashes.back() = static_cast<std::uint32_t>(match.hash());
  if (!std::exchange(has_begun_, true)) {
    entry.start = std::make_shared<const sim::MatchDefinition>(match.definition());
  }
}

void Journal::add(const JournalEntry& entry, protocol::ReplayEncoder& encoder) {
  const auto keep = [this](const sim::SharedLevel& level) {
    const auto is_same = [&](const sim::SharedLevel& kept) { return kept->hash == level->hash; };
    if (std::ranges::none_of(levels, is_same)) levels.push_back(level);
  };
  if (entry.start) {
    *this = {.start = entry.start, .levels = {entry.start->level}};
    const std::size_t named = start->mode.levels.size();
    if (start->playlist && named > 0 && named <= max_levels_ahead) {
      std::ranges::for_each(*start->playlist, keep);
    }
  }
  keep(entry.level);
  ticks += entry.chunk.hashes.size();
  encoder.append_chunk(entry.chunk, 0, chunks);
}

Journal Journal::since(const Position& position) const {
  if (position.start != start) return *this;
  return {.levels = {levels.begin() + static_cast<std::ptrdiff_t>(position.levels), levels.end()},
          .chunks = {chunks.begin() + static_cast<std::ptrdiff_t>(position.bytes), chunks.end()}};
}

void Journal::encode(protocol::ReplayEncoder& encoder, protocol::Bytes& file) const {
  if (start) {
    protocol::ReplayHeader header = header_of(*start);
    header.is_journal = true;
    encoder.append_header(header, file);
  }
  for (const sim::SharedLevel& level : levels) encoder.append_level(*level, 0, file);
  file.insert(file.end(), chunks.begin(), chunks.end());
}

}  // namespace seamless::server
