#include "commands.hpp"

int main(int argc, char** argv) {
  seamless::cli::Commands commands;
  return seamless::cli::run("Measures a Seamless server with bots, and the simulation on its own",
                            commands, argc, argv);
}
