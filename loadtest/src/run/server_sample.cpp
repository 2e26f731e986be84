#include "run/server_sample.hpp"

#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <seamless/http/client.hpp>

namespace seamless::loadtest {

double ServerSample::tick_late_ms(const ServerSample& earlier, double share) const {
  std::map<double, double> since = tick_lateness;
  for (const auto& [bound_ms, count] : earlier.tick_lateness) since[bound_ms] -= count;
  double ticks = 0;
  for (const auto& [bound_ms, count] : since) ticks += count;
  double seen = 0;
  for (const auto& [bound_ms, count] : since) {
    seen += count;
    if (seen > 0 && seen >= share * ticks) return bound_ms;
  }
  return 0;
}

double ServerSample::cpu_share(const ServerSample& earlier) const {
  const double seconds = protocol::to_seconds(taken_at - earlier.taken_at);
  return seconds > 0 ? (cpu_seconds - earlier.cpu_seconds) / seconds : 0;
}

bool ServerSample::follows_restart(const ServerSample& earlier, protocol::Time asked_at) const {
  // One process has aged by at least the time between the earlier answer and this question. The
  // allowance is for rounding, and for another machine's clock.
  const double least_aged_s = 0.99 * protocol::to_seconds(asked_at - earlier.taken_at) - 0.05;
  return uptime_s - earlier.uptime_s < least_aged_s;
}

ServerSample parse_server_sample(std::string_view json, protocol::Time now) try {
  const auto stats = nlohmann::json::parse(json);
  ServerSample sample{.taken_at = now,
                      .uptime_s = stats.at("uptime_seconds"),
                      .rooms = stats.at("rooms"),
                      .players = stats.at("players"),
                      .room_ticks = stats.at("room_ticks"),
                      .skipped_ticks = stats.at("skipped_ticks"),
                      .snapshots = stats.at("snapshots"),
                      .shed_snapshots = stats.at("shed_snapshots"),
                      .cpu_seconds = stats.at("cpu_seconds"),
                      .resident_bytes = stats.at("resident_bytes")};
  if (stats.contains("ghost_contacts"))
    sample.ghost_contacts = stats["ghost_contacts"].get<double>();
  for (const auto& count : stats.at("drops")) sample.dropped_datagrams += count.get<double>();
  for (const auto& bucket : stats.at("tick_late_buckets")) {
    sample.tick_lateness[bucket.at(0).get<double>()] = bucket.at(1);
  }
  return sample;
} catch (const nlohmann::json::exception&) {
  throw std::runtime_error("its /v1/stats is not that of a Seamless server");
}

ServerSample fetch_server_sample(const Admin& admin) {
  const http::Reply reply =
      http::call({.url = http::parse_url(to_string(admin.address)).value() / "v1/stats",
                  .bearer_token = admin.token,
                  .timeout = std::chrono::milliseconds(700)});
  if (reply.status == 0) throw std::runtime_error("it does not answer");
  if (reply.status == 401) throw std::runtime_error("it wants the right --admin-token-file");
  if (reply.status != 200) {
    throw std::runtime_error(fmt::format("it answers with status {}", reply.status));
  }
  return parse_server_sample(reply.body, protocol::Time::clock::now());
}

}  // namespace seamless::loadtest
