// What a room takes along when it moves, beside its roster and its journal.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <seamless/protocol/reliable_channel.hpp>

#include "core/journal.hpp"
#include "core/options.hpp"

namespace seamless::server {

/// What a client has been told that the server has, and so will not send again.
struct InputState {
  /// By tick: the last that was taken, and those still to come.
  std::map<sim::Tick, sim::PlayerInput> inputs;
  std::uint64_t missed = 0;
  bool has_started = false;
};

/// All of a session but its keys and its route.
struct SessionState {
  /// Its member's.
  std::uint64_t stream_id = 0;
  std::uint16_t datagram_bytes = protocol::max_datagram_bytes;
  protocol::ReliableChannel::State stream;
  InputState inputs;
  std::uint16_t own_events = 0;
  bool is_loading = false;
  /// Another server may compress the level otherwise, so a download starts again.
  bool is_downloading = false;
  double silent_s = 0;
};

/// A room as it stood still.
struct RoomState {
  sim::Tick tick = 0;
  std::uint64_t hash = 0;
  std::uint8_t stage_number = 0;
  std::vector<SessionState> sessions;
};

/// A match that has been played again from its journal, and can go on from there.
struct RebuiltMatch {
  RebuiltMatch() = default;
  RebuiltMatch(const RebuiltMatch&) = delete;
  RebuiltMatch& operator=(const RebuiltMatch&) = delete;
  /// A room takes the recording with the match.
  ~RebuiltMatch() {
    if (recording) recording->discard();
  }

  std::unique_ptr<sim::Match> match;
  /// The match's. It has only the journal's levels, until the room's own are added.
  std::shared_ptr<sim::Playlist> playlist = std::make_shared<sim::Playlist>();
  std::unique_ptr<Recording> recording;
  JournalWriter writer;
  Journal journal;
  /// None after a crash: every session then starts afresh.
  std::optional<RoomState> state;
};

}  // namespace seamless::server
