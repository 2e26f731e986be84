#include "bots/atlas.hpp"

namespace seamless::loadtest {

using namespace std::chrono_literals;

std::optional<Atlas::Chart> Atlas::chart(const protocol::Stage& stage,
                                         client::Connection& connection, protocol::Time now) {
  const std::lock_guard lock(mutex_);
  Page& page = page_for(stage);
  if (!page.chart.valid()) {
    sim::SharedLevel level = levels_->find(page.level);
    if (!level) level = download(page, stage, connection, now);
    if (!level) return std::nullopt;
    page.chart =
        std::async(std::launch::async, [level, settings = page.settings, stop = stop_.get_token()] {
          return Chart{level, navigation::map_routes(level, settings, stop)};
        });
  }
  if (page.chart.wait_for(0s) != std::future_status::ready) return std::nullopt;
  return page.chart.get();
}

Atlas::Page& Atlas::page_for(const protocol::Stage& stage) {
  for (Page& page : pages_) {
    if (page.level == stage.level_hash && page.settings == stage.settings) return page;
  }
  return pages_.emplace_back(Page{.level = stage.level_hash, .settings = stage.settings});
}

sim::SharedLevel Atlas::download(Page& page, const protocol::Stage& stage,
                                 client::Connection& connection, protocol::Time now) {
  const bool is_downloader =
      page.downloader == &connection && page.downloader_stage == stage.number;
  if (!is_downloader) {
    if (page.downloader != nullptr && now < page.downloader_seen_at + 1s) return nullptr;
    page.downloader = &connection;
    page.downloader_stage = stage.number;
    connection.request_level();
  }
  page.downloader_seen_at = now;
  const std::optional<protocol::Bytes> bytes = connection.take_level();
  return bytes ? levels_->add(*bytes) : nullptr;
}

}  // namespace seamless::loadtest
