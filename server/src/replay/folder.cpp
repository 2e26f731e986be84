#include "replay/folder.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>
#include <system_error>

#include <fmt/chrono.h>
#include <unistd.h>

#include <seamless/protocol/replay/format.hpp>

#include "replay/disk.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

/// Nothing that a client chose goes into it.
std::string new_name(std::int64_t started_unix_s) {
  const auto unique = protocol::random_bytes<std::array<std::uint8_t, 8>>();
  return fmt::format("{:%Y%m%dT%H%M%SZ}-{:016x}{}", fmt::gmtime(started_unix_s),
                     std::bit_cast<std::uint64_t>(unique), protocol::replay_extension);
}

/// A replay that somebody has renamed is neither counted nor pruned.
bool is_recorders_name(const fs::path& file) {
  constexpr std::string_view pattern = "########T######Z-################";
  const auto fits = [](char letter, char wanted) {
    return wanted == '#' ? std::string_view("0123456789abcdef").find(letter) != std::string::npos
                         : letter == wanted;
  };
  return file.extension() == protocol::replay_extension &&
         std::ranges::equal(file.stem().string(), pattern, fits);
}

}  // namespace

ReplayFolder::ReplayFolder(const RecorderOptions& options) : options_(options) {
  std::error_code error;
  fs::create_directories(options.folder, error);
  if (!error && ::access(options.folder.c_str(), W_OK | X_OK) != 0) {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot record to {}: {}. Give --record a folder that this user may write to",
                    options.folder.string(), error.message()));
  }
  measure();
}

ReplayFolder::Lease ReplayFolder::create(std::int64_t started_unix_s, protocol::ByteView bytes) {
  require_room(options_.max_bytes);
  Lease file = std::make_shared<const fs::path>(options_.folder / new_name(started_unix_s));
  create_file(*file, bytes);
  used_bytes_ += bytes.size();
  std::erase_if(leases_, [](const Lease::weak_type& lease) { return lease.expired(); });
  leases_.push_back(file);
  return file;
}

void ReplayFolder::append(const Lease& file, protocol::ByteView bytes) {
  // Matches under way may finish, but a sandbox that never empties must not fill the disk.
  require_room(2 * options_.max_bytes);
  append_to_file(*file, bytes);
  used_bytes_ += bytes.size();
}

void ReplayFolder::require_room(std::uint64_t limit_bytes) {
  // Where the count alone would refuse or prune, look again: somebody may have made room.
  const bool must_look = used_bytes_ >= (options_.prune ? options_.max_bytes : limit_bytes);
  const auto now = std::chrono::steady_clock::now();
  if (must_look && now >= next_measure_) {
    std::vector<Found> replays = measure();
    if (options_.prune) prune(std::move(replays));
    if (used_bytes_ >= options_.max_bytes) next_measure_ = now + options_.recheck_interval;
  }
  if (used_bytes_ < limit_bytes) return;
  throw std::runtime_error(fmt::format(
      "the replays in {} have reached the size cap: move some away, raise --record-max-mb{}",
      options_.folder.string(), options_.prune ? "" : " or add --record-prune"));
}

std::vector<ReplayFolder::Found> ReplayFolder::measure() {
  std::vector<Found> replays;
  std::uint64_t total_bytes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(options_.folder)) {
    std::error_code gone;
    if (!is_recorders_name(entry.path()) || entry.is_symlink(gone)) continue;
    const std::uint64_t bytes = entry.file_size(gone);
    if (gone) continue;
    replays.push_back({entry.last_write_time(gone), entry.path(), bytes});
    total_bytes += bytes;
  }
  used_bytes_ = total_bytes;
  return replays;
}

void ReplayFolder::prune(std::vector<Found> replays) {
  // A tenth at a time, so that the folder is not listed again for every match.
  const std::uint64_t target_bytes = options_.max_bytes - options_.max_bytes / 10;
  std::set<fs::path> in_use;
  for (const Lease::weak_type& lease : leases_) {
    if (const Lease file = lease.lock()) in_use.insert(*file);
  }
  std::ranges::sort(replays, {}, &Found::modified);
  for (const Found& replay : replays) {
    if (used_bytes_ < target_bytes) return;
    std::error_code ignored;
    if (!in_use.contains(replay.file) && fs::remove(replay.file, ignored)) {
      used_bytes_ -= replay.bytes;
    }
  }
}

}  // namespace seamless::server
