// Writing has two halves: a cheap one for a room's thread, and a costly one for some other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/replay/format.hpp>

#include "sim/core/field_table.hpp"
#include "sim/core/input.hpp"
#include "sim/core/match_call.hpp"

namespace seamless::protocol {

/// A run of ticks within one stage, as schemas/replay.fbs lays it out.
struct ReplayChunk {
  struct Entry {
    std::uint16_t step = 0;
    sim::PlayerId player = sim::no_body;
    std::uint8_t kind = 0;
    std::uint8_t value = 0;
    std::uint32_t size = 0;
  };

  /// Empty unless it begins a stage.
  Bytes stage;
  std::vector<std::uint32_t> hashes;
  std::vector<Entry> entries;
  Bytes data;

  std::size_t size_bytes() const;
};

/// Gathers a match's ticks into chunks. Give it each tick's parts in any order, then `end_tick`.
class ChunkBuilder {
 public:
  /// Only while it is `empty()`, and before the first tick.
  void begin_stage(const Stage& stage);
  void add(const sim::MatchCall& call);
  void add(const sim::SeatInputs& inputs);
  void add(const sim::News& news);
  void add(const Frame& frame);
  /// Adds what has changed in it since the last call of this stage.
  void add(const sim::FieldTable& fields);
  void end_tick(std::uint64_t state_hash);

  std::size_t ticks() const { return chunk_.hashes.size(); }
  bool empty() const { return chunk_.hashes.empty(); }
  /// It holds two seconds, which is what a crash may lose, or has grown large. Time to `take`.
  bool full() const;
  ReplayChunk take();

 private:
  template <typename Kind>
  void add_entry(Kind kind, sim::PlayerId player, ByteView data = {}, std::uint8_t value = 0);

  ReplayChunk chunk_;
  int tick_rate_ = 0;
  sim::SeatInputs inputs_{};
  std::uint64_t fields_revision_ = 0;
  Frame baseline_;
  /// Kept for its capacity.
  Frame frame_;
  Bytes delta_;
};

/// Appends the parts of a replay to `file`. One serves any number of replays, on one thread.
/// The header and the status come first. The caller numbers the other blocks as they follow,
/// but for those of a journal, which has no status either.
class ReplayEncoder {
 public:
  static constexpr std::uint32_t status_number = 2;

  ReplayEncoder();
  ~ReplayEncoder();

  void append_header(const ReplayHeader& header, Bytes& file);
  /// Either has the same size, so that one can be written over the other.
  void append_status(bool is_finished, Bytes& file);
  void append_level(const sim::CompiledLevel& level, std::uint32_t number, Bytes& file);
  void append_chunk(const ReplayChunk& chunk, std::uint32_t number, Bytes& file);
  void append_roster(const std::string& json, Bytes& file);
  void append_end(const std::optional<std::string>& failure, std::uint32_t number, Bytes& file);

 private:
  struct Tools;
  std::unique_ptr<Tools> tools_;
};

}  // namespace seamless::protocol
