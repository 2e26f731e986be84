#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/replay/format.hpp>

#include "sim/core/input.hpp"
#include "sim/core/match_call.hpp"

namespace seamless::protocol {

enum class ReplayEnding : std::uint8_t {
  complete,
  /// The recording stopped before the match did, or is still going on.
  cut_short,
  /// A block is corrupt, missing or out of place. Everything before it can be read.
  damaged,
};

/// A replay file, which may come from anyone. It stays compressed in memory.
class Replay {
 public:
  /// Both throw ReplayError unless there is at least one tick to read.
  explicit Replay(Bytes file);
  static Replay load(const std::filesystem::path& file);

  /// Adds whole blocks to a journal, for its cursors too. Throws ReplayError.
  void append(ByteView blocks);

  const ReplayHeader& header() const { return header_; }
  sim::Tick first_tick() const { return header_.start_tick + 1; }
  sim::Tick last_tick() const { return chunks_.back().last_tick; }
  int tick_rate() const { return tick_rate_; }
  std::size_t file_bytes() const { return file_.size(); }
  ReplayEnding ending() const { return ending_; }
  /// What is wrong, if it is damaged.
  const std::string& damage() const { return damage_; }
  /// What the rules threw in the last tick, if anything.
  const std::optional<std::string>& failure() const { return failure_; }

  /// A journal's last. Empty if it has none.
  const std::string& roster() const { return roster_; }

  std::vector<sim::LevelHash> level_hashes() const;
  /// Both decode afresh, and throw ReplayError or sim::LevelError.
  sim::SharedLevel level(const sim::LevelHash& hash) const;
  sim::Playlist levels() const;

 private:
  friend class ReplayCursor;

  struct ChunkPlace {
    std::size_t offset = 0;
    sim::Tick last_tick = 0;
  };

  void index_blocks(std::size_t offset);
  void index(std::size_t offset, ByteView block);

  Bytes file_;
  ReplayHeader header_;
  int tick_rate_ = 0;
  std::vector<ChunkPlace> chunks_;
  std::map<sim::LevelHash, std::size_t> level_offsets_;
  std::size_t level_bytes_ = 0;
  ReplayEnding ending_ = ReplayEnding::cut_short;
  bool says_finished_ = false;
  std::string damage_;
  std::string roster_;
  std::optional<std::string> failure_;
};

struct ReplayNews {
  Message message;
  /// `no_body` for everyone.
  sim::PlayerId recipient = sim::no_body;

  friend bool operator==(const ReplayNews&, const ReplayNews&) = default;
};

/// What went into one step of the match, and what came out.
struct ReplayTick {
  sim::Tick tick = 0;
  std::vector<sim::MatchCall> calls;
  sim::SeatInputs inputs{};

  /// Set if the world is new in this tick, as it is in the first.
  std::optional<Stage> stage;
  /// The tick in which the world was last new.
  sim::Tick stage_tick = 0;
  std::vector<ReplayNews> news;
  /// The low half of `World::hash`. In a journal it is of `Match::hash`, or 0 for none.
  std::uint32_t hash = 0;
  /// Null on the ticks between snapshots.
  const Frame* frame = nullptr;
  /// For `apply_field_delta`, on a table that starts empty with each stage.
  ByteView fields;
};

/// Reads a replay's ticks in order. The replay must outlive it.
class ReplayCursor {
 public:
  explicit ReplayCursor(const Replay& replay);
  ReplayCursor(ReplayCursor&& other) noexcept;
  ReplayCursor& operator=(ReplayCursor&& other) noexcept;
  ~ReplayCursor();

  /// Lets it leave out the snapshots before `tick`, which are most of its work.
  void skip_frames_before(sim::Tick tick);
  /// Null after the last. Valid until the next call. Throws ReplayError.
  const ReplayTick* next();

 private:
  class Position;
  std::unique_ptr<Position> position_;
};

}  // namespace seamless::protocol
