#pragma once

#include <filesystem>
#include <set>

#include "core/journal.hpp"

namespace seamless::server {

/// The tickets that have been used, in a file: a line that names the format, and then each one's
/// expiry and digest. For one thread.
class TicketLog {
 public:
  /// Reads what is there, up to any line that a crash has torn.
  explicit TicketLog(std::filesystem::path file);

  const std::set<UsedTicket>& tickets() const { return tickets_; }
  /// Throws std::system_error. The next call then writes the file anew.
  void add(const UsedTicket& ticket);

 private:
  std::filesystem::path file_;
  std::set<UsedTicket> tickets_;
  /// At this many, the expired ones are dropped and the file is written anew.
  std::size_t renew_at_ = 0;
};

}  // namespace seamless::server
