#include "handover/rebuild.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "replay/rerun.hpp"

namespace seamless::server::handover {

Rebuild::Rebuild(protocol::Replay journal, Games games, const Record& record)
    : journal_(std::move(journal)), games_(std::move(games)) {
  const protocol::ReplayHeader& header = journal_.header();
  if (!header.is_journal) throw std::runtime_error("it is a replay, and not a journal");
  std::erase_if(games_, [&](const SharedGame& game) { return game->mode.name != header.mode; });
  if (games_.empty())
    throw std::runtime_error("this server does not offer the game " + header.mode);

  const Game& game = *games_.front();
  sim::Mode mode = mode_of(header, {&game.mode, 1}, lua::live_time_limit);
  const sim::Settings own = sim::resolve_settings(game.mode, game.settings);
  const sim::Settings its = sim::resolve_settings(mode, header.settings);
  if (own.tick_rate != its.tick_rate || own.snapshot_rate != its.snapshot_rate) {
    throw std::runtime_error("this server has another tick_rate or snapshot_rate");
  }
  take_levels();
  rebuilt_->match =
      std::make_unique<sim::Match>(definition_of(header, std::move(mode), rebuilt_->playlist));
  if (record) rebuilt_->recording = record(header.room, *rebuilt_->match);
}

void Rebuild::take_levels() {
  sim::Playlist& levels = *rebuilt_->playlist;
  for (const sim::LevelHash& hash : journal_.level_hashes()) {
    if (std::ranges::count(levels, hash, &sim::CompiledLevel::hash) > 0) continue;
    const sim::SharedLevel level = journal_.level(hash);
    // The game's own copy is shared by all its rooms.
    const sim::SharedLevel own = sim::level_named(games_.front()->levels, level->level.name);
    levels.push_back(own && own->hash == hash && own->secrets == level->secrets ? own : level);
  }
  std::ranges::sort(
      levels, {}, [](const sim::SharedLevel& each) { return std::string_view(each->level.name); });
}

void Rebuild::catch_up(const std::function<bool()>& may_go_on) {
  constexpr sim::Tick ticks_between_asking = 256;
  take_levels();
  sim::Match& match = *rebuilt_->match;
  const sim::Settings& settings = match.world().settings();
  const sim::Tick ticks_per_snapshot = std::max(settings.tick_rate / settings.snapshot_rate, 1);
  std::vector<JournalEntry> entries;
  while (const protocol::ReplayTick* recorded = cursor_.next()) {
    step_as_recorded(match, *recorded);
    if (match.failure()) throw std::runtime_error("its rules fail here: " + *match.failure());
    if (!has_recorded_hash(match, *recorded, journal_.header())) {
      throw std::runtime_error(fmt::format(
          "it comes out differently here by tick {}: do its rules use a clock or a global?",
          recorded->tick));
    }
    if (rebuilt_->recording) {
      const bool has_snapshot = recorded->tick % ticks_per_snapshot == 0;
      if (has_snapshot) protocol::quantise(recorded->tick, match.world().bodies(), frame_);
      rebuilt_->recording->record(match, has_snapshot ? &frame_ : nullptr);
    }
    rebuilt_->writer.record(match, 0, protocol::Duration::max(), entries);
    keep(entries);
    if (recorded->tick % ticks_between_asking == 0 && !may_go_on()) {
      throw std::runtime_error("this server is stopping");
    }
  }
}

void Rebuild::keep(std::vector<JournalEntry>& entries) {
  for (const JournalEntry& entry : entries) rebuilt_->journal.add(entry, encoder_);
  entries.clear();
}

std::shared_ptr<RebuiltMatch> Rebuild::finish(std::optional<RoomState> state) {
  const sim::Match& match = *rebuilt_->match;
  if (state && (state->tick != match.world().tick() || state->hash != match.hash())) {
    throw std::runtime_error("its state's hash differs here");
  }
  std::vector<JournalEntry> entries;
  rebuilt_->writer.flush(match, 0, entries);
  keep(entries);
  rebuilt_->state = std::move(state);
  return std::move(rebuilt_);
}

}  // namespace seamless::server::handover
