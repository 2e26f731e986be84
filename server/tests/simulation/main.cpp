// usage: network_simulator [FIRST_SEED] [SEEDS] [CLIENTS] [reference|devices|rigid_devices]

#include <exception>
#include <iostream>
#include <map>
#include <string>

#include "scenario.hpp"

int main(int argc, char** argv) {
  using seamless::testbed::Ground;
  const std::map<std::string, Ground> grounds{{"reference", Ground::reference},
                                              {"devices", Ground::devices},
                                              {"rigid_devices", Ground::rigid_devices}};
  const auto named = grounds.find(argc > 4 ? argv[4] : "reference");
  if (named == grounds.end()) {
    std::cerr << "the fourth argument is reference, devices or rigid_devices\n";
    return 2;
  }
  const Ground ground = named->second;

  std::uint64_t seed = 0;
  try {
    const auto argument = [&](int place, std::uint64_t otherwise) {
      return place < argc ? std::stoull(argv[place]) : otherwise;
    };
    const std::uint64_t first = argument(1, 1);
    const std::uint64_t seeds = argument(2, 10);
    const std::uint64_t clients = argument(3, 200);

    seamless::testbed::Coverage seen;
    for (seed = first; seed < first + seeds; ++seed) run_scenario(seed, clients, ground, seen);
    std::cout << seeds << " seeds of " << clients << " clients held, through " << seen.snapshots
              << " snapshots (" << seen.snapshots_with_fields << " with fields), " << seen.messages
              << " messages, " << seen.path_changes << " changes of address, " << seen.blackouts
              << " blackouts and " << seen.rejected_datagrams << " rejected datagrams\n";
    const bool has_met_devices = ground == Ground::reference || seen.snapshots_with_fields > 0;
    return seen.snapshots > 0 && seen.messages > 0 && has_met_devices ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "seed " << seed << ": " << error.what() << '\n';
    return 1;
  }
}
