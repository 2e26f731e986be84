// usage: network_simulator [FIRST_SEED] [SEEDS] [CLIENTS]

#include <exception>
#include <iostream>
#include <string>

#include "scenario.hpp"

int main(int argc, char** argv) {
  std::uint64_t seed = 0;
  try {
    const auto argument = [&](int place, std::uint64_t otherwise) {
      return place < argc ? std::stoull(argv[place]) : otherwise;
    };
    const std::uint64_t first = argument(1, 1);
    const std::uint64_t seeds = argument(2, 10);
    const std::uint64_t clients = argument(3, 200);

    seamless::testbed::Coverage seen;
    for (seed = first; seed < first + seeds; ++seed) run_scenario(seed, clients, seen);
    std::cout << seeds << " seeds of " << clients << " clients held, through " << seen.snapshots
              << " snapshots, " << seen.messages << " messages, " << seen.path_changes
              << " changes of address, " << seen.blackouts << " blackouts and "
              << seen.rejected_datagrams << " rejected datagrams\n";
    return seen.snapshots > 0 && seen.messages > 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "seed " << seed << ": " << error.what() << '\n';
    return 1;
  }
}
