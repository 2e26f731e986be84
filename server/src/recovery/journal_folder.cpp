#include "recovery/journal_folder.hpp"

#include <atomic>
#include <charconv>
#include <condition_variable>
#include <future>
#include <mutex>
#include <set>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <pthread.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "handover/messages.hpp"
#include "net/port_group.hpp"
#include "recovery/blame.hpp"
#include "recovery/ticket_log.hpp"
#include "replay/disk.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_queued_journal_bytes = std::size_t{64} << 20U;
/// The writer looks this often, so that a busy server does not wake it for each room.
constexpr std::chrono::milliseconds journal_poll_interval(25);

fs::path journal_file(const fs::path& folder, JournalKey key) {
  return folder / fmt::format("{:016x}.journal", key);
}

/// Every server holds the lock shared, and one that brings rooms back must first have had it alone.
Descriptor lock_folder(const fs::path& folder) {
  // The journals hold the players' passes.
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  Descriptor lock(::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock.get() < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to " + folder.string());
  }
  flock(lock.get(), LOCK_SH);
  return lock;
}

}  // namespace

class JournalFolder::Writer {
 public:
  explicit Writer(const fs::path& folder)
      : folder_(folder), lock_(lock_folder(folder)), tickets_(folder / "used-tickets") {}

  /// False if the disk is too far behind for `bytes` more.
  bool post(std::function<void()> job, std::size_t bytes = 0) {
    const std::scoped_lock lock(mutex_);
    if (bytes > 0 && queued_bytes_ > max_queued_journal_bytes) return false;
    queued_bytes_ += bytes;
    jobs_.push_back(std::move(job));
    if (bytes == 0) posted_.notify_one();
    return true;
  }

  void run() {
    pthread_setname_np(pthread_self(), "journal");
    for (std::unique_lock lock(mutex_); !is_closed || !jobs_.empty();) {
      if (jobs_.empty()) posted_.wait_for(lock, journal_poll_interval);
      const std::size_t bytes = queued_bytes_;
      auto jobs = std::exchange(jobs_, {});
      lock.unlock();
      for (auto& job : jobs) std::exchange(job, nullptr)();
      lock.lock();
      queued_bytes_ -= bytes;
    }
  }

  void write(JournalKey key, const Journal& gained, const std::optional<Roster>& roster) {
    if (!gained.start && !whole_.contains(key)) return;
    try {
      bytes_.clear();
      gained.encode(encoder_, bytes_);
      if (roster) encoder_.append_roster(handover::encode(*roster), bytes_);
      (gained.start ? replace_file : append_to_file)(journal_file(folder_, key), bytes_);
      whole_.insert(key);
    } catch (const std::exception& error) {
      give_up(key, error.what());
    }
  }

  void write(const UsedTicket& ticket) {
    try {
      tickets_.add(ticket);
    } catch (const std::exception& error) {
      warn("a used ticket could be used again after a crash", error.what());
    }
  }

  /// A file that lacks its last roster could bring back a room that has moved.
  void give_up(JournalKey key, const std::string& why) {
    ++failures;
    remove(key);
    warn("a room plays on without its journal", why);
  }

  void remove(JournalKey key) {
    whole_.erase(key);
    std::error_code ignored;
    fs::remove(journal_file(folder_, key), ignored);
    fs::remove(journal_file(folder_, key) += ".part", ignored);
    fs::remove(folder_ / strikes_file(key), ignored);
  }

  int lock() const { return lock_.get(); }
  const TicketLog& tickets() const { return tickets_; }

  std::atomic<bool> is_closed = false;
  std::atomic<std::uint64_t> failures = 0;
  /// Those that have missed a write. Only the gate's thread uses it.
  std::set<JournalKey> skipped;

 private:
  void warn(std::string_view consequence, const std::string& why) {
    const protocol::Time now = protocol::Time::clock::now();
    if (now < next_warning_) return;
    next_warning_ = now + std::chrono::seconds(10);
    spdlog::warn("{}: {}", consequence, why);
  }

  fs::path folder_;
  Descriptor lock_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::function<void()>> jobs_;
  std::size_t queued_bytes_ = 0;

  // The writer's thread's alone.
  TicketLog tickets_;
  std::set<JournalKey> whole_;
  protocol::ReplayEncoder encoder_;
  protocol::Bytes bytes_;
  protocol::Time next_warning_;
};

JournalFolder::JournalFolder(fs::path folder)
    : folder_(std::move(folder)),
      writer_(std::make_shared<Writer>(folder_)),
      thread_([writer = writer_] { writer->run(); }) {}

JournalFolder::~JournalFolder() {
  constexpr int attempts = 5;
  bool is_written = false;
  for (int attempt = 0; attempt < attempts && !is_written; ++attempt) is_written = flush();
  writer_->is_closed = true;
  if (!is_written) spdlog::warn("the disk of {} does not answer", folder_.string());
  is_written ? thread_.join() : thread_.detach();
}

void JournalFolder::require_sole_use() {
  if (flock(writer_->lock(), LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error("another server uses " + folder_.string() +
                             ": give each a --journal of its own, or add --replace");
  }
  flock(writer_->lock(), LOCK_SH);
}

void JournalFolder::write(JournalKey key, Journal gained, std::optional<Roster> roster) {
  Writer& writer = *writer_;
  if (gained.start) writer.skipped.erase(key);
  if (writer.skipped.contains(key)) return;
  constexpr std::size_t bytes_of_a_member = 512;
  const std::size_t bytes = sizeof(Roster) + gained.chunks.size() +
                            (roster ? roster->members.size() * bytes_of_a_member : 0);
  if (writer.post([&writer, key, gained = std::move(gained),
                   roster = std::move(roster)] { writer.write(key, gained, roster); },
                  bytes)) {
    return;
  }
  writer.skipped.insert(key);
  writer.post([&writer, key] { writer.give_up(key, "the disk is too slow to keep up"); });
}

void JournalFolder::remove(JournalKey key) {
  writer_->skipped.erase(key);
  writer_->post([&writer = *writer_, key] { writer.remove(key); });
}

void JournalFolder::write(const UsedTicket& ticket) {
  writer_->post([&writer = *writer_, ticket] { writer.write(ticket); });
}

void JournalFolder::then(std::function<void()> job) {
  writer_->post([&writer = *writer_, job = std::move(job)] {
    if (!writer.is_closed) job();
  });
}

bool JournalFolder::flush() {
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> written = done->get_future();
  then([done] { done->set_value(); });
  return written.wait_for(std::chrono::seconds(1)) == std::future_status::ready;
}

std::uint64_t JournalFolder::failures() const { return writer_->failures; }

fs::path JournalFolder::file_of(JournalKey key) const { return journal_file(folder_, key); }

std::vector<JournalKey> JournalFolder::stored_rooms() const {
  std::vector<JournalKey> keys;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    const std::string name = file.filename();
    JournalKey key = 0;
    std::from_chars(name.data(), name.data() + name.size(), key, 16);
    if (file == file_of(key)) keys.push_back(key);
  }
  return keys;
}

std::vector<UsedTicket> JournalFolder::stored_tickets() const {
  return {writer_->tickets().tickets().begin(), writer_->tickets().tickets().end()};
}

}  // namespace seamless::server
