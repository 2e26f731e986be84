#include "agones/room_ledger.hpp"

#include <algorithm>

namespace seamless::server::agones {

std::int64_t RoomLedger::due(Counter counter, std::int64_t opened, std::int64_t open,
                             protocol::Time now) {
  const auto known = [this] { return in_use_ + std::ssize(awaited_); };
  while (known() < counter.count) awaited_.push_back(now);
  while (known() > counter.count) {
    if (in_use_ > open || awaited_.empty()) {
      --in_use_;
    } else {
      awaited_.pop_front();
    }
  }
  // A room takes the newest allocation. If it took the oldest, then on a busy server an
  // abandoned one would be handed on for ever and never expire.
  for (; opened_ < opened && !awaited_.empty(); ++opened_, ++in_use_) awaited_.pop_back();
  opened_ = opened;
  for (; !awaited_.empty() && now - awaited_.front() >= patience_; ++in_use_) awaited_.pop_front();
  return std::min(open - in_use_, std::max<std::int64_t>(counter.capacity - counter.count, 0));
}

}  // namespace seamless::server::agones
