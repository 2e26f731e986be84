#include "admin/metrics.hpp"

#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <seamless/cli/internal/command.hpp>

namespace seamless::server::admin {
namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;

/// The core keeps the numbers, so a scrape only has to name them.
class Exposition {
 public:
  Exposition& gauge(std::string name, std::string help) {
    families_.push_back({std::move(name), std::move(help), MetricType::Gauge});
    return *this;
  }
  Exposition& counter(std::string name, std::string help) {
    families_.push_back({std::move(name), std::move(help), MetricType::Counter});
    return *this;
  }

  /// Adds a sample to the last gauge or counter.
  template <typename Number>
  Exposition& is(Number value, Labels labels = {}) {
    prometheus::ClientMetric& sample = families_.back().metric.emplace_back();
    sample.label = std::move(labels);
    sample.counter.value = sample.gauge.value = static_cast<double>(value);
    return *this;
  }

  /// Zeros too: a rate misses the first step of a series that was absent before.
  template <typename Cause, std::size_t Size>
  void by_reason(const std::array<std::uint64_t, Size>& counts) {
    for (std::size_t cause = 0; cause < Size; ++cause) {
      is(counts[cause], {{"reason", std::string(name(static_cast<Cause>(cause)))}});
    }
  }

  template <typename Number>
  void by_shard(const ServerStats& stats, Number ShardStats::*field) {
    for (std::size_t shard = 0; shard < stats.shards.size(); ++shard) {
      is(stats.shards[shard].*field, {{"shard", std::to_string(shard)}});
    }
  }

  /// With a bucket for each doubling.
  void histogram(std::string name, std::string help, const Histogram& source) {
    constexpr std::size_t buckets_per_doubling = 4;
    prometheus::ClientMetric sample;
    auto& [count, sum, buckets] = sample.histogram;
    for (std::size_t bucket = 0; bucket + 1 < Histogram::bucket_count; ++bucket) {
      count += source.buckets[bucket];
      if (bucket % buckets_per_doubling != 0) continue;
      buckets.push_back({count, protocol::to_seconds(Histogram::upper_bound(bucket))});
    }
    count += source.buckets.back();
    buckets.push_back({count, std::numeric_limits<double>::infinity()});
    sum = protocol::to_seconds(source.sum);
    families_.push_back({std::move(name), std::move(help), MetricType::Histogram, {sample}});
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void add_process(Exposition& out, const Status& status, const ServeOptions& options) {
  out.gauge("seamless_info", "The release and the mode.")
      .is(1, {{"version", std::string(cli::version())}, {"mode", options.mode}});
  out.gauge("seamless_healthy", "1 while every shard ticks.").is(status.unhealthy.empty());
  out.gauge("seamless_draining", "1 while draining.").is(status.game.draining);
  out.gauge("seamless_full", "1 while at a limit or overloaded.").is(status.game.full);
  out.gauge("seamless_load_errors",
            "Levels, key files and configuration that failed at the last load.")
      .is(status.reload_errors.size());
  out.gauge("seamless_unwritten_results", "Results waiting for the results file.")
      .is(status.unwritten_results);
  out.counter("seamless_failed_recordings_total", "Replays that stopped early or could not begin.")
      .is(status.failed_recordings);
  out.counter("seamless_lost_log_lines_total", "Lines dropped because the log was not read.")
      .is(status.lost_log_lines);
  out.counter("process_cpu_seconds_total", "User and system CPU time.").is(status.cpu_s);
  out.gauge("process_resident_memory_bytes", "Resident memory.").is(status.resident_bytes);
}

void add_game(Exposition& out, const Status& status) {
  const Counters& counters = status.game.counters;
  out.gauge("seamless_rooms", "Open rooms.").is(status.game.rooms);
  out.gauge("seamless_players", "Seats taken.").is(status.players);
  out.gauge("seamless_players_away", "Seats held for silent players.").is(status.players_away);
  out.gauge("seamless_spectators", "Spectators.").is(status.spectators);
  out.gauge("seamless_shard_load_ratio", "The share of the last second that a shard was busy.")
      .by_shard(status.game, &ShardStats::load);
  out.gauge("seamless_max_room_load_ratio", "The share of a shard that its dearest room takes.")
      .by_shard(status.game, &ShardStats::max_room_load);
  out.gauge("seamless_slow_rooms", "Rooms that are being held to their share.")
      .by_shard(status.game, &ShardStats::slow_rooms);
  out.counter("seamless_slowed_ticks_total", "Ticks that slow rooms sat out.")
      .is(counters.slowed_ticks);
  out.counter("seamless_slow_rooms_closed_total", "Rooms closed for staying slow.")
      .is(counters.slow_rooms_closed);
  out.counter("seamless_matches_total", "Matches that ended with a result.").is(status.matches);
  out.counter("seamless_room_ticks_total", "Ticks run, over all rooms.").is(counters.room_ticks);
  out.counter("seamless_skipped_ticks_total", "Ticks given up to catch up, over all rooms.")
      .is(counters.skipped_ticks);
  out.counter("seamless_snapshots_total", "Snapshots sent to clients.").is(counters.snapshots);
  out.counter("seamless_shed_snapshots_total", "Snapshots left out because their shard was late.")
      .is(counters.shed_snapshots);
  out.counter("seamless_ghost_contacts_total", "Contacts with seams that were filtered out.")
      .is(counters.ghost_contacts);
  out.histogram("seamless_tick_duration_seconds", "One room's tick, snapshots included.",
                counters.tick_duration);
  out.histogram("seamless_tick_lateness_seconds", "From a room's deadline to its tick's start.",
                counters.tick_lateness);
}

void add_lasting(Exposition& out, const Status& status) {
  out.gauge("seamless_unsent_results", "Results that --results-url has yet to accept.")
      .is(status.unsent_results);
  out.gauge("seamless_journal_bytes", "The journals of all running matches.")
      .is(status.game.journal_bytes);
  out.counter("seamless_failed_journals_total", "Journals that the disk did not take.")
      .is(status.failed_journals);
  out.counter("seamless_moved_rooms_total", "Rooms that were handed over.")
      .is(status.rooms_moved_in, {{"direction", "in"}})
      .is(status.rooms_moved_out, {{"direction", "out"}});
  out.counter("seamless_restored_rooms_total", "Rooms that were brought back at the start.")
      .is(status.rooms_restored);
  out.counter("seamless_rooms_set_aside_total", "Rooms that could not be.")
      .is(status.rooms_set_aside);
}

void add_network(Exposition& out, const Counters& counters) {
  const Labels received{{"direction", "in"}};
  const Labels sent{{"direction", "out"}};
  out.counter("seamless_packets_total", "Datagrams, over all transports.")
      .is(counters.packets_in, received)
      .is(counters.packets_out, sent);
  out.counter("seamless_traffic_bytes_total", "Their bytes.")
      .is(counters.bytes_in, received)
      .is(counters.bytes_out, sent);
  out.counter("seamless_handshakes_total", "Key exchanges.").is(counters.handshakes);
  out.counter("seamless_joins_total", "Clients let into a room.").is(counters.joins);
  out.counter("seamless_path_changes_total", "Sessions that moved to another address.")
      .is(counters.path_changes);
  out.counter("seamless_timely_inputs_total", "Player ticks that ran on their own input.")
      .is(counters.timely_inputs);
  out.counter("seamless_late_inputs_total",
              "Player ticks that ran on another input, since theirs came too late.")
      .is(counters.late_inputs);
  out.counter("seamless_drops_total", "Datagrams dropped.").by_reason<Drop>(counters.drops);
  out.counter("seamless_refusals_total", "Clients turned away.")
      .by_reason<protocol::Reason>(counters.refusals);
  out.counter("seamless_disconnects_total", "Sessions ended.")
      .by_reason<protocol::Reason>(counters.disconnects);
  out.histogram("seamless_round_trip_seconds", "Round trips to clients.", counters.round_trip);
}

void add_transports(Exposition& out, const Status& status) {
  const auto each = [&](const auto& add) {
    for (const Transport transport : transports) {
      add(static_cast<std::size_t>(transport),
          Labels::value_type{"transport", std::string(name(transport))});
    }
  };
  const auto both_ways = [&](std::uint64_t Counters::*received, std::uint64_t Counters::*sent) {
    each([&](std::size_t index, const auto& label) {
      out.is(status.web.traffic[index].*received, {label, {"direction", "in"}});
      out.is(status.web.traffic[index].*sent, {label, {"direction", "out"}});
    });
  };
  out.gauge("seamless_transport_players", "Seats taken, by the transport last used.");
  each([&](std::size_t index, const auto& label) {
    out.is(status.players_by_transport[index], {label});
  });
  out.counter("seamless_transport_packets_total", "The game's datagrams.");
  both_ways(&Counters::packets_in, &Counters::packets_out);
  out.counter("seamless_transport_bytes_total", "Their bytes, without the transport's framing.");
  both_ways(&Counters::bytes_in, &Counters::bytes_out);
  out.gauge("seamless_web_connections", "Open connections that carry datagrams.");
  each([&](std::size_t index, const auto& label) {
    if (transports[index] != Transport::udp) out.is(status.web.connections[index], {label});
  });
  out.counter("seamless_web_refusals_total", "Connections that the web port turned away or closed.")
      .by_reason<web::Refusal>(status.web.refusals);
  out.gauge("seamless_web_load_ratio", "The share of the last second that a web thread was busy.");
  for (std::size_t thread = 0; thread < status.web.loads.size(); ++thread) {
    out.is(status.web.loads[thread], {{"thread", std::to_string(thread)}});
  }
}

}  // namespace

std::string metrics_text(const Status& status, const ServeOptions& options) {
  Exposition out;
  add_process(out, status, options);
  add_game(out, status);
  add_lasting(out, status);
  add_network(out, status.game.counters);
  add_transports(out, status);
  return out.text();
}

}  // namespace seamless::server::admin
