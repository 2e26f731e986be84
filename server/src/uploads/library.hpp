#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "uploads/cache.hpp"
#include "uploads/folder.hpp"
#include "uploads/import.hpp"
#include "uploads/turnstile.hpp"

namespace seamless::server::uploads {

/// Players' levels: those in the folder, and then those in the studio's store. Any thread may call
/// it.
class Library {
 public:
  /// The game whose settings levels are imported for, as it now is.
  using DefaultGame = std::function<SharedGame()>;

  /// Throws std::system_error for a folder that it cannot use.
  Library(Options options, DefaultGame default_game);

  /// For `HostOptions::stored_level`.
  StoredLevel find(const std::string& id);
  /// Fails every import from now on, so that none holds up the end of the server.
  void stop() { stop_.request_stop(); }

  // The rest wait for the disk or an import, and throw as `import_apart` does. Ids must pass
  // `is_level_id`.

  /// Only with a folder. If the upload is refused, any level of that id stays.
  Imported add(const std::string& id, Upload upload, bool is_listed, bool wants_picture);
  /// Imports it afresh. Empty if there is no such level.
  std::optional<Imported> inspect(const std::string& id, bool wants_picture);
  /// Also forgets any copy from the store. False if the folder had none.
  bool remove(const std::string& id);

  bool is_listed(const std::string& id) const { return folder_ && folder_->is_listed(id); }
  std::vector<std::string> listed() const;
  CacheUse cache_use() const { return cache_.use(); }

 private:
  Job make_job(const std::string& id, Upload upload, Scrutiny scrutiny) const;
  std::optional<Job> fetch(const std::string& id) const;
  Loaded load(const std::string& id, const Loaded& stale) const;

  const Options options_;
  const DefaultGame default_game_;
  const std::optional<Folder> folder_;
  std::stop_source stop_;
  Turnstile turnstile_;
  /// So that the cache gets changes in the order in which the folder did.
  std::mutex changing_;
  /// Last, because its threads call into the rest.
  Cache cache_;
};

}  // namespace seamless::server::uploads
