#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include <seamless/protocol/replay/reader.hpp>

#include "replay/blocks.hpp"
#include "replay/framing.hpp"

namespace seamless::protocol {
namespace {

/// For all levels together, unpacked. Verifying holds them at once.
constexpr std::size_t max_level_bytes = 4 * sim::max_compiled_level_bytes;

}  // namespace

Replay::Replay(Bytes file) : file_(std::move(file)) {
  const std::size_t offset = check_preamble(file_);
  try {
    index_blocks(offset);
  } catch (const ReplayError& error) {
    if (chunks_.empty()) throw ReplayError(std::string("the replay is damaged: ") + error.what());
    ending_ = ReplayEnding::damaged;
    damage_ = error.what();
  }
  if (chunks_.empty()) throw ReplayError("the replay ends before its first tick");
}

Replay Replay::load(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw ReplayError("cannot read " + file.string() + ": " + error.message());
  std::ifstream stream(file, std::ios::binary);
  try {
    Bytes bytes;
    const auto read_up_to = [&](std::size_t end) {
      const std::size_t start = bytes.size();
      bytes.resize(end);
      stream.read(reinterpret_cast<char*>(bytes.data() + start), end - start);
      if (!stream) throw ReplayError(std::generic_category().message(errno));
    };
    // The start alone first, in case this is some huge file of another kind.
    read_up_to(std::min<std::size_t>(size, 64));
    check_preamble(bytes);
    read_up_to(size);
    return Replay(std::move(bytes));
  } catch (const ReplayError& fault) {
    throw ReplayError(file.string() + ": " + fault.what());
  }
}

void Replay::index_blocks(std::size_t offset) {
  BlockUnpacker unpacker;
  if (!unpacker.read(file_, offset)) return;
  header_ = read_header(unpacker.block());
  const bool is_numbered = verified_block(unpacker.block()).number() != 0;

  std::size_t start = offset;
  for (std::uint32_t due = 2; unpacker.read(file_, offset); ++due) {
    const std::uint32_t number = verified_block(unpacker.block()).number();
    if (number != (is_numbered ? due : 0)) {
      throw ReplayError("block " + std::to_string(number) + " stands where block " +
                        std::to_string(due) + " belongs");
    }
    index(std::exchange(start, offset), unpacker.block());
    if (ending_ != ReplayEnding::complete) continue;
    if (offset != file_.size()) throw ReplayError("something follows its end");
    return;
  }
  if (says_finished_) throw ReplayError("it was finished, and has lost its end since");
}

void Replay::append(ByteView blocks) {
  std::size_t offset = file_.size();
  file_.insert(file_.end(), blocks.begin(), blocks.end());
  BlockUnpacker unpacker;
  for (std::size_t start = offset; unpacker.read(file_, offset); start = offset) {
    index(start, unpacker.block());
  }
  if (offset != file_.size()) throw ReplayError("a block is cut off");
}

void Replay::index(std::size_t offset, ByteView block) {
  const stored::Block& root = verified_block(block);
  if (const stored::Level* level = root.content_as_Level()) {
    level_bytes_ += level->compiled()->size();
    if (level_bytes_ > max_level_bytes) throw ReplayError("the levels are too large");
    if (!level_offsets_.emplace(read_hash(*level->hash()), offset).second) {
      throw ReplayError("a level is repeated");
    }
  } else if (const stored::Chunk* chunk = root.content_as_Chunk()) {
    check_entries(*chunk);
    const std::optional<Stage> stage = read_stage(*chunk);
    if (stage ? !level_offsets_.contains(stage->level_hash) : chunks_.empty()) {
      throw ReplayError("a level is missing");
    }
    if (stage && chunks_.empty()) tick_rate_ = stage->settings.tick_rate;
    const sim::Tick previous = chunks_.empty() ? header_.start_tick : last_tick();
    chunks_.push_back({offset, previous + chunk->hashes()->size()});
  } else if (const stored::End* end = root.content_as_End()) {
    ending_ = ReplayEnding::complete;
    if (end->failure() != nullptr) failure_ = end->failure()->str();
  } else if (const stored::Status* status = root.content_as_Status()) {
    says_finished_ = status->state() == stored::State::finished;
  } else if (const stored::Roster* roster = root.content_as_Roster()) {
    roster_ = roster->json()->str();
  } else if (root.content_as_Header() != nullptr) {
    throw ReplayError("the header is repeated");
  }
}

std::vector<sim::LevelHash> Replay::level_hashes() const {
  std::vector<sim::LevelHash> hashes;
  hashes.reserve(level_offsets_.size());
  for (const auto& [hash, offset] : level_offsets_) hashes.push_back(hash);
  return hashes;
}

sim::SharedLevel Replay::level(const sim::LevelHash& hash) const {
  const auto found = level_offsets_.find(hash);
  if (found == level_offsets_.end()) throw ReplayError("the replay lacks one of its levels");
  std::size_t offset = found->second;
  BlockUnpacker unpacker;
  unpacker.read(file_, offset);
  const stored::Level& stored = *verified_block(unpacker.block()).content_as_Level();
  return sim::decode_level(view(*stored.compiled()),
                           stored.secrets() != nullptr ? view(*stored.secrets()) : ByteView());
}

sim::Playlist Replay::levels() const {
  sim::Playlist playlist;
  for (const auto& [hash, offset] : level_offsets_) playlist.push_back(level(hash));
  std::ranges::sort(playlist, {}, [](const sim::SharedLevel& each) { return each->level.name; });
  return playlist;
}

}  // namespace seamless::protocol
