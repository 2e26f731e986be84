#pragma once

#include <functional>

#include "core/gate/gate.hpp"

namespace seamless::server::handover {

/// The server that a room leaves or comes to. A move is told in calls that wait, and has no other
/// contact with the machine, so the simulator can run it and end it at any of them.
class Host {
 public:
  virtual ~Host() = default;

  virtual protocol::Time now() const = 0;
  /// Runs `job` on the gate's thread, and waits for it.
  virtual void on_gate(const std::function<void(Gate&)>& job) = 0;
  /// Waits until the store has all that the gate has given it. False if that takes too long.
  [[nodiscard]] virtual bool flush_store() = 0;
  /// About a millisecond.
  virtual void pause() = 0;
  virtual bool is_stopping() const = 0;
};

}  // namespace seamless::server::handover
