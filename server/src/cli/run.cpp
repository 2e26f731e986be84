#include <seamless/server/server.hpp>

#include "cli/commands.hpp"

namespace seamless::server {

int run(int argc, char** argv, const ProgramOptions& options) {
  Modes modes = options.modes;

  cli::Commands commands;
  commands.push_back(check_command());
  commands.push_back(health_command());
  return cli::run("An authoritative server for multiplayer 2D platformers", commands, argc, argv);
}

}  // namespace seamless::server
