// A match is a function of its inputs, so a replay of those alone brings it back, in another
// process too. That replay is its journal. docs/handover.md has the whole story.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <seamless/protocol/replay/writer.hpp>

#include "core/ids.hpp"
#include "core/roster.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {

/// A run of ticks, as a room hands it over.
struct JournalEntry {
  RoomId room = 0;
  /// In a match's first.
  std::shared_ptr<const sim::MatchDefinition> start;
  sim::SharedLevel level;
  protocol::ReplayChunk chunk;
};

/// The room's half: it gathers ticks, and costs little.
class JournalWriter {
 public:
  /// After each step. Adds an entry for the first, and then one for every `period`.
  void record(const sim::Match& match, RoomId room, protocol::Duration period,
              std::vector<JournalEntry>& entries);
  /// Adds one for the ticks that it still holds.
  void flush(const sim::Match& match, RoomId room, std::vector<JournalEntry>& entries);
  bool has_begun() const { return has_begun_; }

 private:
  protocol::ChunkBuilder chunk_;
  std::optional<std::uint32_t> stage_;
  sim::SharedLevel level_;
  bool has_begun_ = false;
};

/// A whole journal, or what one has gained. Scripts and levels stay shared until it is encoded.
struct Journal {
  /// How much of which journal somebody has.
  struct Position {
    std::shared_ptr<const sim::MatchDefinition> start;
    std::size_t levels = 0;
    std::size_t bytes = 0;
  };

  void add(const JournalEntry& entry, protocol::ReplayEncoder& encoder);
  Position end() const { return {start, levels.size(), chunks.size()}; }
  /// All of it, for a position in another journal.
  Journal since(const Position& position) const;
  /// As a replay file, or as the blocks to add to one.
  void encode(protocol::ReplayEncoder& encoder, protocol::Bytes& file) const;

  /// Null in all but a beginning.
  std::shared_ptr<const sim::MatchDefinition> start;
  sim::Playlist levels;
  protocol::Bytes chunks;
  sim::Tick ticks = 0;
};

/// Names a room's stay on one server, across restarts.
using JournalKey = std::uint64_t;

/// A digest of a ticket that has admitted its player.
struct UsedTicket {
  std::uint64_t expires_unix_s = 0;
  protocol::Key digest{};

  friend auto operator<=>(const UsedTicket&, const UsedTicket&) = default;
};

/// Keeps journals for the next process. The gate calls it, so no call may wait. Each takes effect
/// after all earlier ones.
class JournalStore {
 public:
  virtual ~JournalStore() = default;
  /// A beginning comes with a roster, and replaces what the key had.
  virtual void write(JournalKey key, Journal gained, std::optional<Roster> roster) = 0;
  virtual void remove(JournalKey key) = 0;
  virtual void write(const UsedTicket& ticket) = 0;
};

/// The room that this thread is running, or 0, for a crash to be blamed on.
inline thread_local JournalKey running_room = 0;

// What a replay and a journal share.
protocol::ReplayHeader header_of(const sim::MatchDefinition& definition);
protocol::Stage stage_of(const sim::Match& match, bool new_match);

}  // namespace seamless::server
