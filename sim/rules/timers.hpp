#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include <seamless/sim/rules.hpp>

namespace seamless::sim {

/// The rules' actions for coming ticks. Those of one tick run in the order that they were set.
class Timers {
 public:
  using Action = std::function<void(Room&)>;

  TimerId add(Tick due, Action action) {
    actions_.emplace(std::pair(due, ++last_id_), std::move(action));
    return last_id_;
  }
  void cancel(TimerId id) {
    std::erase_if(actions_, [id](const auto& entry) { return entry.first.second == id; });
  }
  void clear() { actions_.clear(); }
  std::size_t size() const { return actions_.size(); }

  /// Empty once none is due.
  Action take_due(Tick now) {
    if (actions_.empty() || actions_.begin()->first.first > now) return {};
    return std::move(actions_.extract(actions_.begin()).mapped());
  }

 private:
  std::map<std::pair<Tick, TimerId>, Action> actions_;
  TimerId last_id_ = 0;
};

}  // namespace seamless::sim
