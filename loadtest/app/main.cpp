#include "commands.hpp"

int main(int argc, char** argv) {
  seamless::cli::Commands commands;
  commands.push_back(seamless::loadtest::run_command());
  commands.push_back(seamless::loadtest::capacity_command());
  commands.push_back(seamless::loadtest::seams_command());
  return seamless::cli::run("Measures a Seamless server with bots, and the simulation on its own",
                            commands, argc, argv);
}
