#pragma once

#include <seamless/client/internal/connection.hpp>

#include "report/tally.hpp"

namespace seamless::loadtest {

/// How a bot plays. This one stands still.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  virtual void hear(const protocol::Message& /*message*/, Tally& /*tally*/) {}
  /// Each snapshot that holds the bot's own body.
  virtual void see(const client::Snapshot& /*snapshot*/, const sim::Body& /*self*/) {}
  /// Once each time that the bot wakes, after it has read and before it presses.
  virtual void prepare(client::Connection& /*connection*/, protocol::Time /*now*/) {}
  /// The buttons for `tick`. It may be asked about the same tick again.
  virtual sim::Buttons buttons(sim::Tick /*tick*/) { return 0; }
};

}  // namespace seamless::loadtest
