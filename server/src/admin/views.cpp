#include "admin/views.hpp"

#include <cmath>

#include <fmt/format.h>

#include <seamless/cli/internal/command.hpp>

#include "admin/picture.hpp"
#include "admin/uid.hpp"
#include "service/json_body.hpp"

namespace seamless::server::admin {
namespace {

double to_ms(protocol::Duration duration) { return rounded(protocol::to_seconds(duration) * 1000); }
std::string hash_of(const sim::CompiledLevel& level) {
  return fmt::format("{:02x}", fmt::join(level.hash, ""));
}

/// Two readings subtract bucket by bucket, which gives quantiles over any window.
Json buckets(const Histogram& histogram) {
  Json pairs = Json::array();
  for (std::size_t bucket = 0; bucket < Histogram::bucket_count; ++bucket) {
    if (histogram.buckets[bucket] == 0) continue;
    pairs.push_back({to_ms(Histogram::upper_bound(bucket)), histogram.buckets[bucket]});
  }
  return pairs;
}

template <typename Cause, typename Count, std::size_t Size>
Json by_cause(const std::array<Count, Size>& counts) {
  Json object = Json::object();
  for (std::size_t cause = 0; cause < Size; ++cause) {
    if (counts[cause] > 0) object[std::string(name(static_cast<Cause>(cause)))] = counts[cause];
  }
  return object;
}

Json failures(const ServerStats& stats) {
  Json list = Json::array();
  for (const RoomFailure& failure : stats.room_failures) {
    list.push_back(
        {{"room", failure.room},
         {"level", failure.level},
         {"cause", name(failure.cause)},
         {"detail", failure.detail},
         {"seconds_ago", rounded(protocol::to_seconds(stats.gate_reported_at - failure.at))}});
  }
  return list;
}

Json view(const PlayerLink& link) {
  return {{"id", link.player.id},
          {"uid", to_uid(link.serial)},
          {"name", link.player.name},
          {"account", link.player.account},
          {"address", protocol::to_string(link.address)},
          {"transport", name(link.transport)},
          {"away", link.away},
          {"round_trip_ms", to_ms(link.round_trip)},
          {"loss", rounded(link.loss)},
          {"snapshots_per_s", rounded(link.snapshots_per_s)},
          {"late_inputs", link.late_inputs}};
}

Json view(const sim::CompiledLevel& compiled) {
  return {{"name", compiled.level.name},
          {"hash", hash_of(compiled)},
          {"size", point(compiled.level.size)}};
}

}  // namespace

Json view(const Status& status, const ServeOptions& options) {
  const Counters& counters = status.game.counters;
  Json shards = Json::array();
  for (const ShardStats& shard : status.game.shards) {
    shards.push_back({{"load", rounded(shard.load)},
                      {"max_room_load", rounded(shard.max_room_load)},
                      {"rooms", shard.rooms},
                      {"slow_rooms", shard.slow_rooms},
                      {"players", shard.players},
                      {"room_ticks", shard.counters.room_ticks}});
  }
  Json json{{"version", cli::version()},
            {"mode", options.mode},
            {"state", status.unhealthy.empty() ? (status.unready.empty() ? "ready" : status.unready)
                                               : "stalled"},
            {"uptime_seconds", rounded(status.uptime_s)},
            {"drain_timeout_seconds", protocol::to_seconds(options.drain_timeout)},
            {"drained", status.drained},
            {"cpu_seconds", status.cpu_s},
            {"resident_bytes", status.resident_bytes},
            {"rooms", status.game.rooms},
            {"players", status.players},
            {"players_away", status.players_away},
            {"players_by_transport", by_cause<Transport>(status.players_by_transport)},
            {"spectators", status.spectators},
            {"matches", status.matches},
            {"room_ticks", counters.room_ticks},
            {"skipped_ticks", counters.skipped_ticks},
            {"slowed_ticks", counters.slowed_ticks},
            {"slow_rooms_closed", counters.slow_rooms_closed},
            {"room_failures", failures(status.game)},
            {"load_errors", status.reload_errors},
            {"snapshots", counters.snapshots},
            {"shed_snapshots", counters.shed_snapshots},
            {"tick_late_p99_ms", to_ms(counters.tick_lateness.quantile(0.99))},
            {"packets_in", counters.packets_in},
            {"packets_out", counters.packets_out},
            {"bytes_in", counters.bytes_in},
            {"bytes_out", counters.bytes_out},
            {"handshakes", counters.handshakes},
            {"joins", counters.joins},
            {"path_changes", counters.path_changes},
            {"timely_inputs", counters.timely_inputs},
            {"late_inputs", counters.late_inputs},
            {"ghost_contacts", counters.ghost_contacts},
            {"drops", by_cause<Drop>(counters.drops)},
            {"refusals", by_cause<protocol::Reason>(counters.refusals)},
            {"disconnects", by_cause<protocol::Reason>(counters.disconnects)},
            {"shards", shards},
            {"tick_late_buckets", buckets(counters.tick_lateness)},
            {"tick_duration_buckets", buckets(counters.tick_duration)},
            {"round_trip_buckets", buckets(counters.round_trip)}};
  if (const auto median = status.game.median_round_trip()) {
    json["round_trip_p50_ms"] = to_ms(*median);
  }
  if (status.drain_left_s) json["drain_seconds_left"] = rounded(*status.drain_left_s);
  return json;
}

Json view(const RoomSummary& room) {
  return {{"uid", to_uid(room.id)},
          {"name", room.name},
          {"game", room.game},
          {"level", room.level},
          {"shard", room.shard},
          {"players", room.players},
          {"spectators", room.spectators},
          {"capacity", room.capacity},
          {"load", std::round(room.cost.load * 1e5) / 1e5},
          {"tick_ms", to_ms(room.cost.tick)},
          {"speed", rounded(room.cost.speed)},
          {"slow", room.cost.is_slow},
          {"code", room.code},
          {"public", room.setup.is_public},
          {"listed", room.is_listed},
          {"started", room.openness.is_started},
          {"locked", room.openness.is_locked},
          {"held", room.held},
          {"setup", describe_setup(room.setup)}};
}

Json view(const RoomDetail& room) {
  Json json = view(room.summary);
  json["tick"] = room.tick;
  json["level_hash"] = hash_of(*room.level);
  json["published"] = Json::object();
  for (const auto& [key, value] : room.published) json["published"][key] = value;
  json["seats"] = Json::array();
  for (const PlayerLink& link : room.players) json["seats"].push_back(view(link));
  json.update(moving_parts(room));
  return json;
}

Json view(const PlayerSummary& player) {
  return {{"uid", to_uid(player.serial)},
          {"name", player.player.name},
          {"account", player.player.account},
          {"room", player.room_name},
          {"room_uid", to_uid(player.room)}};
}

Json view(const sim::Playlist& levels) {
  Json list = Json::array();
  for (const sim::SharedLevel& level : levels) list.push_back(view(*level));
  return list;
}

Json view(const Game& game, const Limits& limits) {
  const std::vector<sim::OptionValue> values = sim::resolve_options(game.mode, game.settings);
  Json options = Json::object();
  for (std::size_t index = 0; index < values.size(); ++index) {
    const sim::ModeOption& option = game.mode.options[index];
    std::visit([&](const auto& value) { options[option.name] = value; }, values[index]);
    if (option.is_flag) options[option.name] = options[option.name] != 0;
  }
  return {{"name", game.mode.name},
          {"language", game.mode.scripts ? "lua" : "c++"},
          {"room_size", room_size_of(game, limits)},
          {"options", std::move(options)},
          {"levels", view(game.levels)}};
}

Json drawing(const sim::CompiledLevel& compiled) {
  Json json = view(compiled);
  json.update(still_parts(compiled.level));
  return json;
}

}  // namespace seamless::server::admin
