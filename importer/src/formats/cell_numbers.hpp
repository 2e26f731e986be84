#pragma once

#include <cstdint>
#include <unordered_map>

#include "map.hpp"

namespace seamless::importer {

/// Replaces the file's numbers in a layer's cells with positions in `Layer::things`. `make_thing`
/// is called once for each number but 0, and returns nothing for one that leaves its cell empty.
template <typename MakeThing>
void index_cells(Layer& layer, MemoryBudget& budget, const MakeThing& make_thing) {
  std::unordered_map<std::uint32_t, std::uint32_t> indices;
  const auto index_of = [&](std::uint32_t number) {
    const auto [entry, is_new] = indices.try_emplace(number, 0);
    if (!is_new) return entry->second;
    if (std::optional<Thing> thing = make_thing(number)) {
      budget.spend(2 * thing->bytes());
      thing->uses = 0;
      layer.things.push_back(std::move(*thing));
      entry->second = static_cast<std::uint32_t>(layer.things.size());
    }
    return entry->second;
  };

  std::uint32_t last_number = 0;
  std::uint32_t last_index = 0;
  for (Block& block : layer.blocks) {
    for (std::uint32_t& cell : block.cells) {
      if (cell == 0) continue;
      if (cell != last_number) last_index = index_of(last_number = cell);
      cell = last_index;
      if (cell != 0) ++layer.things[cell - 1].uses;
    }
  }
}

}  // namespace seamless::importer
