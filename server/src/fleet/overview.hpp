// What a menu shows of a fleet. It comes from a few of the servers, and is kept for a moment.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "fleet/census.hpp"
#include "fleet/pod_api.hpp"

namespace seamless::server::fleet {

/// Any thread may call it.
class Overview {
 public:
  Overview(const Census& census, const PodApi& api) : census_(census), api_(api) {}

  /// As in `GET /v1/connect`. Throws ApiError if no server has ever answered.
  Json games();
  /// The body of `GET /v1/rooms`, for one game or all.
  Json rooms(const std::string& game);

 private:
  class Cached {
   public:
    /// While one thread fetches, the others get the old value, if there is one. So do all if
    /// `fetch` gives null.
    Json get(const std::function<Json()>& fetch);

   private:
    std::mutex fetching_;
    std::mutex mutex_;
    Json value_;
    protocol::Time expires_;
  };

  Json fetch_games() const;
  Json fetch_rooms() const;

  const Census& census_;
  const PodApi& api_;
  Cached games_;
  Cached rooms_;
};

}  // namespace seamless::server::fleet
