#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <mutex>

#include <seamless/http/webtransport.hpp>

namespace seamless::server::web {

/// WebTransport's certificates, which the server makes itself. Clients are given the hashes of the
/// current one and of the next, so that what they hold stays good for at least one whole turn.
class Certificates {
 public:
  using Date = http::QuicCertificate::Date;
  using Shared = std::shared_ptr<const http::QuicCertificate>;

  static constexpr std::chrono::days turn{5};

  /// The current one first. Any thread may call it.
  std::array<Shared, 2> at(Date now) {
    const std::scoped_lock lock(mutex_);
    // A clock that has jumped, either way, may have left both outside their dates.
    if (!held_[0] || now < turn_began_ - leeway / 2 || now >= turn_began_ + 2 * turn) {
      turn_began_ = now;
      held_ = {make(now), make(now + turn)};
    } else if (now >= turn_began_ + turn) {
      turn_began_ += turn;
      held_ = {held_[1], make(turn_began_ + turn)};
    }
    return held_;
  }

 private:
  /// For players whose clocks are wrong.
  static constexpr std::chrono::days leeway{4};

  static Shared make(Date first_use) {
    return std::make_shared<http::QuicCertificate>(first_use - leeway, first_use + turn + leeway);
  }

  std::mutex mutex_;
  Date turn_began_;
  std::array<Shared, 2> held_;
};

}  // namespace seamless::server::web
