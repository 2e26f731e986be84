#pragma once

#include <utility>
#include <vector>

#include "core/mail.hpp"
#include "core/shard/log_allowance.hpp"
#include "core/stats.hpp"

namespace seamless::server {

/// What the rooms and sessions of one shard share.
struct ShardContext {
  const HostOptions& options;
  Outbox& outbox;
  PostReport report;
  Counters counters;
  /// They go to the gate together, since each report may have to wake it.
  std::vector<JournalEntry> journal_entries;
  /// For the snapshot in the making.
  protocol::Bytes scratch;
  LogAllowance log{LogAllowance::lines_per_s_of_a_shard};

  void report_journals() {
    if (!journal_entries.empty()) report(JournalEntries{std::exchange(journal_entries, {})});
  }
};

/// One tick of one room.
struct TickTime {
  protocol::Time deadline;
  protocol::Time now;
  bool has_snapshot = false;
  /// The shard is late, and wants the time that a snapshot would take.
  bool is_hurried = false;
};

}  // namespace seamless::server
