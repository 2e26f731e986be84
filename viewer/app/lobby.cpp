#include "lobby.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>
#include <seamless/client/room_list.hpp>

namespace seamless::play {
namespace {

cli::Option pairs(std::string syntax, std::map<std::string, std::string>& target,
                  std::string help) {
  const auto set = [&target](const std::string& assignment) {
    const auto [key, value] = sim::parse_setting(assignment);
    target[key] = value;
  };
  return {.syntax = std::move(syntax), .help = std::move(help), .set = set, .repeats = true};
}

}  // namespace

std::vector<cli::Option> lobby_flags(client::LobbyOptions& lobby) {
  return {
      cli::text("--lobby URL", lobby.url, "Let this lobby find a room, in place of --server"),
      {"--token-file FILE", "A token, for a lobby that takes no guests",
       [&](const std::string& file) {
         lobby.token = cli::read_file(file);
         lobby.token.erase(lobby.token.find_last_not_of(" \r\n") + 1);
       }},
      cli::text("--code CODE", lobby.code, "Join the room with this code"),
      {"--rating NUMBER", "A guest's rating, to meet near ones",
       [&](const std::string& number) { lobby.rating = cli::parse_real(number, -1e9, 1e9); }},
      cli::number("--party N", lobby.party, 1, sim::max_players,
                  "Hold this many seats together; the others join by the code"),
      cli::flag("--private", lobby.private_room, "Make a room that only its code finds"),
      cli::number("--room-size N", lobby.room_size, 1, sim::max_players, "Its seats"),
      {.syntax = "--room-level NAME",
       .help = "One of its levels; may be repeated",
       .set = [&](const std::string& name) { lobby.room_levels.push_back(name); },
       .repeats = true},
      pairs("--room-option KEY=VALUE", lobby.room_options,
            "An option of its rules; may be repeated"),
      pairs("--room-set KEY=VALUE", lobby.room_settings, "One of its settings; may be repeated")};
}

void print_public_rooms(const client::Options& options) {
  client::RoomList list(options);
  while (!list.update()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (list.error().code == "bad_option") throw cli::UsageError(list.error().text);
  if (!list.error().code.empty()) throw std::runtime_error(list.error().text);
  if (list.rooms().empty()) fmt::print(stderr, "There is no public room just now.\n");
  for (const client::ListedRoom& room : list.rooms()) {
    fmt::print("{}\t{}\t{}\t{}/{}\t{}\n", room.name, room.game, room.level, room.players, room.size,
               room.started ? "started" : "waiting");
  }
}

}  // namespace seamless::play
