#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include <seamless/client/types.hpp>

namespace seamless::client {

/// What a lobby grants.
struct Seat {
  std::string server;
  std::string ticket;
  std::string code;
};

/// Thrown inside the client, and never out of it.
struct Failure : std::runtime_error {
  explicit Failure(Error cause) : std::runtime_error(cause.text), error(std::move(cause)) {}
  Error error;
};

/// Finds a `Client` a seat. Both calls may throw `Failure`, and neither waits.
class Lobby {
 public:
  virtual ~Lobby() = default;

  /// Forgets any earlier question.
  virtual void ask(const Options& options) = 0;
  /// Called each frame from then on, until it has given a seat or thrown.
  virtual std::optional<Seat> answer() = 0;
};

}  // namespace seamless::client
