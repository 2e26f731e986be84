// A `seamless_client` that shows a replay, and the controls of its playhead.
#include <memory>
#include <string>
#include <utility>

#include <seamless/client/internal/replay.hpp>

#include "handle.hpp"
#include "page.hpp"

using namespace seamless;

namespace {

protocol::Bytes file;
std::shared_ptr<client::Playhead> playhead;
std::string refusal;

}  // namespace

/// Where to write the file. Null if there is not the memory for it.
TO_PAGE std::uint8_t* bridge_replay_file(std::size_t size) try {
  file.resize(size);
  return file.data();
} catch (const std::exception&) {
  return nullptr;
}

/// If the file is no replay, the client has closed with the reason.
TO_PAGE seamless_client* bridge_replay_open() {
  auto handle = std::make_unique<seamless_client>();
  try {
    playhead = std::make_shared<client::Playhead>(protocol::Replay(std::move(file)));
    handle->client = client::watch_replay(playhead);
  } catch (const std::exception& problem) {
    refusal = std::string("The replay cannot be played: ") + problem.what() + '.';
    handle->fault = {"bad_replay", refusal.c_str()};
  }
  return handle.release();
}

TO_PAGE double bridge_replay_length() { return playhead->length_s(); }
TO_PAGE double bridge_replay_position() { return playhead->position_s(); }
TO_PAGE void bridge_replay_seek(double position_s) { playhead->seek(position_s); }

/// Plays so many of the replay's seconds, and returns whether that was the last of them.
TO_PAGE bool bridge_replay_play(double seconds) {
  playhead->paused = false;
  playhead->advance(seconds);
  return playhead->paused;
}

TO_PAGE int bridge_replay_ending() {
  static_assert(static_cast<int>(protocol::ReplayEnding::cut_short) == 1 &&
                static_cast<int>(protocol::ReplayEnding::damaged) == 2);
  return static_cast<int>(playhead->replay().ending());
}
