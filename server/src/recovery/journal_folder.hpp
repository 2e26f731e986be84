#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "core/journal.hpp"

namespace seamless::server {

/// `--journal DIR`, written on a thread of its own. If the disk is full or falls behind, a room
/// loses its file until its next match, and plays on.
class JournalFolder final : public JournalStore {
 public:
  /// Throws std::runtime_error if it cannot be written to.
  explicit JournalFolder(std::filesystem::path folder);
  /// Waits a few seconds at most for what is still to be written.
  ~JournalFolder() override;

  /// Throws std::runtime_error if another server uses it, as only one that is being replaced may.
  void require_sole_use();

  void write(JournalKey key, Journal gained, std::optional<Roster> roster) override;
  void remove(JournalKey key) override;
  void write(const UsedTicket& ticket) override;
  /// Runs `job` once all before it has been written, or given up.
  void then(std::function<void()> job);
  /// Waits for the same. False after a second.
  [[nodiscard]] bool flush();
  /// How many journals it has had to give up.
  std::uint64_t failures() const;

  const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path file_of(JournalKey key) const;
  /// Both are for before the first write.
  std::vector<JournalKey> stored_rooms() const;
  std::vector<UsedTicket> stored_tickets() const;

 private:
  class Writer;

  std::filesystem::path folder_;
  /// Its thread keeps it alive if the disk hangs.
  std::shared_ptr<Writer> writer_;
  std::thread thread_;
};

}  // namespace seamless::server
