#pragma once

#include <functional>
#include <memory>

#include <seamless/protocol/replay/reader.hpp>

#include "core/carried.hpp"

namespace seamless::server::handover {

/// Plays a match again from its journal, on whichever thread calls it. Every call throws
/// std::runtime_error, with the reason, if it cannot be done here.
class Rebuild {
 public:
  using Record = decltype(HostOptions::record);

  /// `record` may be empty. A recording then holds the match from its start.
  Rebuild(protocol::Replay journal, Games games, const Record& record);

  void add(protocol::ByteView blocks) { journal_.append(blocks); }
  /// To the journal's end. It asks `may_go_on` now and then.
  void catch_up(const std::function<bool()>& may_go_on);
  /// Checks that it stands where `state` says, if there is one.
  std::shared_ptr<RebuiltMatch> finish(std::optional<RoomState> state);

 private:
  void take_levels();
  void keep(std::vector<JournalEntry>& entries);

  protocol::Replay journal_;
  protocol::ReplayCursor cursor_{journal_};
  Games games_;
  std::shared_ptr<RebuiltMatch> rebuilt_ = std::make_shared<RebuiltMatch>();
  protocol::ReplayEncoder encoder_;
  protocol::Frame frame_;
};

}  // namespace seamless::server::handover
