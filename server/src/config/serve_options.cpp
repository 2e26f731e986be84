#include "config/serve_options.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "net/runtime.hpp"

namespace seamless::server {
namespace {

cli::Option seconds(std::string syntax, protocol::Duration& target, double least,
                    std::string help) {
  constexpr double a_day = 86'400;
  return {std::move(syntax), std::move(help),
          [&target, least](const std::string& value) {
            target = protocol::from_seconds(cli::parse_real(value, least, a_day));
          },
          cli::number_text(protocol::to_seconds(target))};
}

std::vector<cli::Option> web_options(web::Options& web) {
  return {
      {"--web ADDRESS",
       "The public address for browsers: the play page, WebSocket and WebTransport",
       [&web](const std::string& value) { web.address = cli::parse_address(value); }},
      cli::path("--web-cert FILE", web.certificate, "Serve HTTPS with this PEM certificate chain"),
      cli::path("--web-key FILE", web.key, "Its private key"),
      {.syntax = "--web-proxy ADDRESS",
       .help = "Believe X-Forwarded-For from this address or network; repeatable",
       .set = [&web](const std::string& value) { web.proxies.add(value); },
       .repeats = true},
      {.syntax = "--web-origin ORIGIN",
       .help = "Let only this site's pages connect, and the server's own; repeatable [any]",
       .set = [&web](const std::string& value) { web.origins.add(value); },
       .repeats = true},
      {"--web-advertise HOST:PORT", "Where browsers find WebTransport [where they found the page]",
       [&web](const std::string& value) { web.advertise = parse_host_and_port(value); }},
      {"--web-url URL", "The web port's public URL, for players whom another server sends here",
       [&web](const std::string& value) { web.url = web::check_url(value); }},
      cli::flag("--no-webtransport", web.no_webtransport, "Offer browsers only WebSocket"),
      cli::path("--web-page DIR", web.page, "Serve these files in place of the play page"),
      cli::path("--art DIR", web.art, "Tileset images for browsers, unless a game names its own"),
      cli::number("--web-connections-per-address N", web.connections_per_address, 1, 1'000'000,
                  "Browsers that may play from one address"),
      cli::number("--web-connections-per-address-s N", web.connections_per_address_s, 1, 1'000'000,
                  "New connections a second from one address"),
      cli::number("--web-handshakes-per-s N", web.handshakes_per_s, 1, 1'000'000,
                  "TLS and QUIC handshakes a second in all"),
  };
}

std::vector<cli::Option> seating_options(Limits& limits) {
  return {
      seconds("--seat-hold SECONDS", limits.seat_hold, 1,
              "How long the lobby keeps a seat for a player on its way"),
      cli::number("--rating-window N", limits.rating_window, 0, 1e9,
                  "How far a rating may be from a new room's"),
      cli::number("--rating-window-per-s N", limits.rating_window_per_s, 0, 1e9,
                  "And how much further for each second that the room waits"),
  };
}

std::vector<cli::Option> lasting_options(ServeOptions& target) {
  constexpr double a_day_in_minutes = 1440;
  return {
      {"--results-url URL", "Post each result here, until it is accepted",
       [&target](const std::string& value) {
         target.results_url = http::parse_url(value);
         if (!target.results_url)
           throw std::invalid_argument("expected a URL, such as https://example.com/results");
       }},
      cli::path("--results-secret-file FILE", target.results_secret_file,
                "The secret that signs them"),
      cli::path("--journal DIR", target.journal,
                "Keep rooms here, and bring them back after a crash"),
      {"--journal-minutes N", "A longer match cannot move or be brought back; 0 keeps no journals",
       [&target](const std::string& value) {
         target.limits.journal_length =
             protocol::from_seconds(60 * cli::parse_real(value, 0, a_day_in_minutes));
       },
       "60"},
      cli::number("--journal-mb N", target.limits.journal_mb, 1, 1'000'000,
                  "The most that all journals may take, in memory and on disk"),
      cli::flag("--replace", target.replaces,
                "Take over the rooms and the ports of the server at --admin"),
      {"--fleet-lobby URL", "Under Agones: the lobby's admin address, to move rooms before leaving",
       [&target](const std::string& value) {
         target.fleet_lobby = http::parse_url(value);
         if (!target.fleet_lobby)
           throw std::invalid_argument("expected a URL, such as http://seamless-lobby:7778");
       }},
  };
}

std::vector<cli::Option> upload_options(uploads::Options& uploads) {
  const auto set_store = [&uploads](const std::string& value) {
    uploads.store = http::parse_url(value);
    if (!uploads.store)
      throw std::invalid_argument("expected a URL, such as https://example.com/levels");
  };
  return {
      cli::path("--uploads DIR", uploads.folder,
                "Take players' levels by the API, and keep them here"),
      cli::number("--upload-cpu-seconds N", uploads.cpu_seconds, 1, 600,
                  "How long the import of one may take"),
      {"--level-store URL", "Get players' levels from here, with the id at the end or for {id}",
       set_store},
      cli::text("--level-store-token TOKEN", uploads.store_token, "The bearer token that it needs"),
      cli::number("--level-cache-mb N", uploads.cache_mb, 1, 1'000'000,
                  "Memory for players' levels"),
  };
}

std::vector<cli::Option> game_options(ServeOptions& target) {
  Limits& limits = target.limits;
  return {
      cli::path("--levels FILE_OR_DIR", target.levels, "What to play [the bundled levels]"),
      cli::flag("--levels-recursive", target.levels_recursive, "Look for levels in subfolders too"),
      {.syntax = "--game DIR...",
       .help = "Games in Lua, side by side; the first is the default",
       .set = [&target](const std::string& folder) { target.games.emplace_back(folder); },
       .repeats = true},
      cli::flag("--watch", target.watch, "Restart matches when a script or a level is saved"),
      cli::text("--mode NAME", target.mode, "The mode in C++ to offer"),
      cli::settings(target.settings),
      cli::address("--bind ADDRESS", target.bind, "The game's UDP address; [::]:7777 takes all"),
      {"--advertise HOST:PORT", "The public address, which tickets must name",
       [&target](const std::string& value) { target.advertise = parse_host_and_port(value); }},
      cli::number("--threads N", target.threads, 1, max_shards, "Shards [one per usable core]"),
      cli::flag("--open", target.open, "Let anyone in, with no ticket"),
      cli::path("--key-file FILE", target.key_file, "Admit only tickets made with these keys"),
      cli::address("--admin ADDRESS", target.admin, "The HTTP address of the API and dashboard"),
      cli::text("--admin-token TOKEN", target.admin_token, "The bearer token that the API needs"),
      cli::path("--admin-token-file FILE", target.admin_token_file, "The same, from a file"),
      cli::number("--room-size N", limits.room_size, 1, sim::max_players, "Seats in a room"),
      cli::number("--spectators-per-room N", limits.spectators_per_room, 0, 1000,
                  "Spectators in a room"),
      cli::number("--max-rooms N", limits.max_rooms, 1, 1'000'000, "Rooms in all"),
      cli::number("--max-clients N", limits.max_clients, 1, 1'000'000,
                  "Players and spectators in all"),
      cli::number("--max-shard-load SHARE", limits.max_shard_load, 0.001, 1,
                  "A shard that is busier gets no new room"),
      cli::number("--handshakes-per-s N", limits.handshakes_per_s, 1, 1'000'000,
                  "Key exchanges a second in all"),
      cli::number("--handshakes-per-address-s N", limits.handshakes_per_address_s, 1, 1'000'000,
                  "Key exchanges a second with one address"),
      seconds("--resume-window SECONDS", limits.resume_window, 1,
              "How long a silent player keeps its seat"),
      seconds("--empty-room-timeout SECONDS", limits.empty_room_timeout, 1,
              "How long a created or allocated room waits for a player"),
      seconds("--drain-timeout SECONDS", target.drain_timeout, 0,
              "How long matches may go on after SIGTERM"),
      cli::path("--results-file FILE", target.results_file, "Append match results as JSON Lines"),
      cli::path("--record DIR", target.record, "Write a replay of each match here"),
      cli::number("--record-max-mb N", target.record_max_mb, 1, 1'000'000'000,
                  "Start no recording while the replays take up this much"),
      cli::flag("--record-prune", target.record_prune, "At that cap, delete the oldest replays"),
      cli::choice("--log-format FORMAT", target.log_format, {"text", "json"}, "The log's form"),
      cli::choice("--log-level LEVEL", target.log_level, {"debug", "info", "warning", "error"},
                  "The least that is logged"),
  };
}

}  // namespace

std::vector<cli::Option> declare_options(ServeOptions& target) {
  std::vector<cli::Option> options = game_options(target);
  for (const auto& more :
       {web_options(target.web), lobby::declare_options(target.lobby),
        seating_options(target.limits), lasting_options(target), upload_options(target.uploads)}) {
    options.insert(options.end(), more.begin(), more.end());
  }
  return options;
}

std::string ticket_address(const std::string& advertise, const protocol::Address& bound) {
  if (!advertise.empty()) return advertise;
  const bool is_wildcard =
      bound.ip == protocol::Ip{} || bound.ip == cli::parse_address("0.0.0.0:0").ip;
  return is_wildcard || bound.port == 0 ? "" : protocol::to_string(bound);
}

std::string parse_host_and_port(const std::string& text) {
  if (const auto address = protocol::parse_address(text)) return protocol::to_string(*address);
  const std::string host = text.substr(0, text.find(':'));
  const auto in_host_name = [](unsigned char c) { return std::isalnum(c) || c == '.' || c == '-'; };
  if (host.empty() || host == text || !std::ranges::all_of(host, in_host_name)) {
    throw std::invalid_argument("expected HOST:PORT, such as game.example.com:7777");
  }
  return host + ':' + std::to_string(cli::parse_integer(text.substr(host.size() + 1), 1, 65'535));
}

}  // namespace seamless::server
