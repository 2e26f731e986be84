#pragma once

#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include <seamless/client/internal/connection.hpp>
#include <seamless/client/internal/level_cache.hpp>
#include <seamless/navigation/route.hpp>

namespace seamless::loadtest {

/// Downloads and maps each level once for all the bots of a process.
class Atlas {
 public:
  struct Chart {
    sim::SharedLevel level;
    /// Null if it has no goal.
    navigation::SharedRouteMap routes;
  };

  explicit Atlas(std::shared_ptr<client::LevelCache> levels) : levels_(std::move(levels)) {}
  ~Atlas() { stop_.request_stop(); }

  /// Empty until it is ready. Keep asking: the level may be downloaded through `connection`.
  std::optional<Chart> chart(const protocol::Stage& stage, client::Connection& connection,
                             protocol::Time now);

 private:
  struct Page {
    sim::LevelHash level;
    sim::Settings settings;
    /// Only ever compared. If it is not heard from for a while, another takes over.
    const client::Connection* downloader = nullptr;
    std::uint8_t downloader_stage = 0;
    protocol::Time downloader_seen_at;
    std::shared_future<Chart> chart;
  };

  Page& page_for(const protocol::Stage& stage);
  sim::SharedLevel download(Page& page, const protocol::Stage& stage,
                            client::Connection& connection, protocol::Time now);

  std::shared_ptr<client::LevelCache> levels_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::deque<Page> pages_;
};

}  // namespace seamless::loadtest
