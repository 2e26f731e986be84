// The search for the most players that a server carries well.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "report/figures.hpp"

namespace seamless::loadtest {

struct CapacityRange {
  int first_bots = 200;
  int most_bots = 10'000;
  /// It stops once the best pass and the least failure are within this share of each other.
  double precision = 0.05;
};

struct Trial {
  Figures figures;
  /// None for a pass.
  std::vector<std::string> failures;
  bool bots_were_bottleneck = false;
  bool interrupted = false;
};

struct Capacity {
  /// What kept it from going higher. With any but `server`, the server may well carry more.
  enum class Limit : std::uint8_t { server, bots, range, interruption };

  /// The most that passed, or zero.
  int players = 0;
  Limit limit = Limit::range;
  std::vector<Trial> trials;
  /// Why the search broke off, if it did.
  std::vector<std::string> failures;
  Date started_at = std::chrono::system_clock::now();
};

/// Doubles the bots until a trial fails, and then halves the gap.
Capacity search_capacity(const CapacityRange& range, const std::function<Trial(int bots)>& attempt);

std::string_view name(Capacity::Limit limit);
std::string to_json(const Capacity& capacity);

}  // namespace seamless::loadtest
