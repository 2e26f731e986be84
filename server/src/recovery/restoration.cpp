#include "recovery/restoration.hpp"

#include <algorithm>
#include <stdexcept>

#include <spdlog/spdlog.h>

#include "net/priority.hpp"
#include "recovery/blame.hpp"

namespace seamless::server {

StoredRoom::StoredRoom(JournalKey stored_as, protocol::Replay read)
    : key(stored_as), journal(std::move(read)) {
  // What follows the damage may say that the room has moved. A torn end has never been acted on.
  if (journal.ending() == protocol::ReplayEnding::damaged) {
    throw std::runtime_error("it is damaged: " + journal.damage());
  }
  if (journal.roster().empty()) throw std::runtime_error("it ends before it names its room");
  roster = handover::read_roster(journal.roster());
}

bool StoredRoom::announce(Gate& gate, protocol::Time now) {
  if (roster.custody == Custody::given_up) {
    gate.moves().forward(roster, key, now);
    return false;
  }
  id = gate.moves().expect(roster, key, now);
  return true;
}

Restoration::Restoration(JournalFolder& folder) : folder_(folder) {
  for (const JournalKey key : folder.stored_rooms()) {
    std::error_code none;
    if (const auto strikes = file_size(folder.path() / strikes_file(key), none);
        !none && strikes >= max_strikes) {
      put_aside(key, "it has crashed the server");
      continue;
    }
    try {
      const Suspicion suspicion(folder.path(), key);
      rooms_.emplace_back(key, protocol::Replay::load(folder.file_of(key)));
    } catch (const std::exception& error) {
      put_aside(key, error.what());
    }
  }
  // Those that have gone come first, in case one has come back since under another key.
  std::ranges::sort(rooms_, {}, [](const StoredRoom& room) {
    return std::pair(room.roster.custody != Custody::given_up,
                     room.journal.last_tick() - room.journal.first_tick());
  });
}

void Restoration::announce(Gate& gate) {
  for (const UsedTicket& ticket : folder_.stored_tickets()) gate.tickets().use(ticket);
  for (StoredRoom& room : rooms_) room.announce(gate, protocol::Time::clock::now());
  std::erase_if(rooms_, [](const StoredRoom& room) { return room.id == 0; });
  if (!rooms_.empty())
    spdlog::info("bringing back {} rooms from {}", rooms_.size(), folder_.path().string());
}

void Restoration::start(handover::Host& host, const handover::Target& target, std::size_t threads) {
  while (threads_.size() < std::min(threads, rooms_.size())) {
    threads_.emplace_back([this, &host, &target](const std::stop_token& stop) {
      give_way_to_ticks();
      prepare_thread_for_blame();
      for (std::size_t index = next_++; index < rooms_.size() && !stop.stop_requested();
           index = next_++) {
        restore(rooms_[index], host, target, stop);
      }
    });
  }
}

void Restoration::restore(StoredRoom& room, handover::Host& host, const handover::Target& target,
                          const std::stop_token& stop) {
  std::shared_ptr<RebuiltMatch> rebuilt;
  try {
    const Suspicion suspicion(folder_.path(), room.key);
    const auto rebuild = target.start_rebuild(std::move(room.journal));
    rebuild->catch_up([&] { return !stop.stop_requested(); });
    rebuilt = rebuild->finish({});
    ++restored_;
  } catch (const std::exception& error) {
    if (!stop.stop_requested()) put_aside(room.key, error.what());
  }
  host.on_gate([&](Gate& gate) { gate.moves().deliver(room.id, std::move(rebuilt)); });
}

void Restoration::put_aside(JournalKey key, const std::string& why) {
  namespace fs = std::filesystem;
  constexpr std::ptrdiff_t most_kept = 100;
  const fs::path aside = folder_.path() / "aside";
  const fs::path file =
      aside / folder_.file_of(key).filename().replace_extension(protocol::replay_extension);
  std::error_code error;
  fs::create_directories(aside, error);
  const bool has_space = std::distance(fs::directory_iterator(aside, error), {}) < most_kept;
  if (has_space) fs::rename(folder_.file_of(key), file, error);
  spdlog::error("a room cannot be brought back: {}. {}", why,
                has_space && !error ? "Its journal is now " + file.string()
                                    : "There is no space for its journal in " + aside.string());
  fs::remove(folder_.file_of(key), error);
  fs::remove(folder_.path() / strikes_file(key), error);
  ++set_aside_;
}

}  // namespace seamless::server
