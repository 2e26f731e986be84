#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "handover/host.hpp"
#include "handover/messages.hpp"
#include "handover/rebuild.hpp"

namespace seamless::server::handover {

/// What becomes of the rooms that have been played again: a running server takes them at once, and
/// one that is about to start keeps them until it does.
class Target {
 public:
  virtual ~Target() = default;

  /// With no refusals. Throws std::runtime_error if it can take no room at all.
  virtual Reply describe() const = 0;
  virtual std::unique_ptr<Rebuild> start_rebuild(protocol::Replay journal) const = 0;
  virtual bool is_stopping() const = 0;
  /// These two give why not, or nothing.
  virtual std::string objection(const Roster& roster) = 0;
  virtual std::string hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) = 0;
  /// All of a request but its parcels.
  virtual void settle(const Request& request) = 0;
};

/// The steps of a `Target` that has a gate.
std::string hold_ready(Host& host, const Roster& roster,
                       const std::shared_ptr<RebuiltMatch>& rebuilt);
void settle(Gate& gate, const Request& request);

/// The target's side of moving rooms. Any thread may call it, and the caller's does the work.
class Arrivals {
 public:
  explicit Arrivals(Target& target) : target_(target) {}

  Reply answer(Request request, protocol::Time now);
  /// Forgets the rooms whose source has fallen silent.
  void sweep(protocol::Time now);

 private:
  struct Waiting {
    std::unique_ptr<Rebuild> rebuild;
    protocol::Time since;
  };

  /// Throws std::runtime_error with the reason to refuse it.
  void take(Parcel& parcel, protocol::Time now);
  std::unique_ptr<Rebuild> take_out(std::uint64_t move);

  Target& target_;
  std::mutex mutex_;
  /// Between two parcels.
  std::map<std::uint64_t, Waiting> waiting_;
};

}  // namespace seamless::server::handover
