#include <seamless/server/server.hpp>

#include "cli/commands.hpp"
#include "uploads/import.hpp"

namespace seamless::server {

int run(int argc, char** argv, const ProgramOptions& options) {
  if (argc == 2 && argv[1] == uploads::importer_argument) return uploads::work_as_importer();

  Modes modes = options.modes;
  for (sim::Mode& mode : sim::built_in_modes()) modes.push_back(std::move(mode));

  cli::Commands commands;
  commands.push_back(serve_command(modes));
  commands.push_back(lobby_command());
  commands.push_back(new_command());
  commands.push_back(test_command());
  commands.push_back(check_command());
  commands.push_back(replay_command(modes));
  commands.push_back(keygen_command());
  commands.push_back(ticket_command());
  commands.push_back(simulate_command());
  commands.push_back(health_command());
  return cli::run("An authoritative server for multiplayer 2D platformers", commands, argc, argv);
}

}  // namespace seamless::server
