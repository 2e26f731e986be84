#include "core/gate/journals.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

/// Old rosters would otherwise make a file grow without a limit.
constexpr std::size_t max_rosters_in_store = 256;
constexpr std::size_t max_journal_bytes = std::size_t{64} << 20U;

}  // namespace

void Journals::add(const RoomEntry& room, const JournalEntry& entry) {
  Kept& kept = kept_[room.id];
  if (entry.start) {
    bytes_ -= kept.journal.chunks.size();
    kept = {.key = room.key};
  } else if (!kept.journal.start) {
    return;
  }
  const Journal::Position before = kept.journal.end();
  kept.journal.add(entry, encoder_);
  bytes_ += kept.journal.chunks.size() - before.bytes;
  if (JournalStore* store = options_.journal_store) {
    store->write(room.key, kept.journal.since(before),
                 entry.start ? std::optional<Roster>(room) : std::nullopt);
  }

  const Limits& limits = options_.limits;
  if (tick_rate_ == 0) {
    tick_rate_ = sim::resolve_settings(room.playing->mode, room.playing->settings).tick_rate;
  }
  const double limit_s = protocol::to_seconds(limits.journal_length);
  if (static_cast<double>(kept.journal.ticks) > limit_s * tick_rate_) {
    lose(kept,
         fmt::format("its match is over {:g} minutes long (--journal-minutes)", limit_s / 60));
  } else if (kept.journal.chunks.size() > max_journal_bytes) {
    lose(kept, "its journal is over 64 MiB");
  } else if (bytes_ > limits.journal_mb * 1'000'000) {
    const auto size_of = [](const auto& each) { return each.second.journal.chunks.size(); };
    lose(std::ranges::max_element(kept_, {}, size_of)->second,
         "its journal was the largest when they passed --journal-mb together");
  }
}

void Journals::take_over(const RoomEntry& room, Journal journal) {
  bytes_ += journal.chunks.size();
  const Kept& kept = kept_[room.id] = {room.key, std::move(journal)};
  if (JournalStore* store = options_.journal_store) store->write(room.key, kept.journal, room);
}

void Journals::note_roster(const RoomEntry& room) {
  JournalStore* store = options_.journal_store;
  if (store == nullptr || find(room.id) == nullptr) return;
  Kept& kept = kept_.at(room.id);
  const bool is_written_anew = ++kept.rosters % max_rosters_in_store == 0;
  store->write(room.key, is_written_anew ? kept.journal : Journal{}, room);
}

void Journals::forget(const RoomEntry& room) {
  if (const auto node = kept_.extract(room.id)) bytes_ -= node.mapped().journal.chunks.size();
  JournalStore* store = options_.journal_store;
  if (store != nullptr && room.custody != Custody::given_up) store->remove(room.key);
}

void Journals::lose(Kept& kept, std::string why) {
  bytes_ -= kept.journal.chunks.size();
  kept = {.key = kept.key, .why_lost = std::move(why)};
  if (JournalStore* store = options_.journal_store) store->remove(kept.key);
}

const Journal* Journals::find(RoomId room) const {
  const auto found = kept_.find(room);
  return found != kept_.end() && found->second.journal.start ? &found->second.journal : nullptr;
}

std::string Journals::why_lost(RoomId room) const {
  const auto found = kept_.find(room);
  return found != kept_.end() ? found->second.why_lost : "";
}

}  // namespace seamless::server
