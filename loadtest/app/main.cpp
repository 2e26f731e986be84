#include <exception>
#include <iostream>

#include "commands.hpp"

namespace {

constexpr int status_failure = 1;
constexpr int status_wrong_usage = 2;

int run_command_line(int argc, char** argv) {
  CLI::App app("Measures a Seamless server with bots, and the simulation on its own.",
               "seamless-loadtest");
  app.set_version_flag("--version", "seamless-loadtest " SEAMLESS_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n"
      "  seamless-loadtest run --bots 200 --duration 10\n"
      "  seamless-loadtest run --help");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    std::cerr << "seamless-loadtest: " << error.what() << " (see --help)\n";
    return status_wrong_usage;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run_command_line(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "seamless-loadtest: " << error.what() << '\n';
    return status_failure;
  }
}
