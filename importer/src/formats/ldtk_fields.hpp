#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "files/document.hpp"
#include "label.hpp"
#include "limits.hpp"

namespace seamless::importer {

/// Reads one of `fieldInstances`, in the level with that iid.
Property read_ldtk_field(const Node& field, std::string_view level_iid);

/// The tags and custom data of a tileset's tiles, by their ids. Throws LevelError.
std::map<std::uint32_t, Label> read_ldtk_tile_labels(const Node& tileset, MemoryBudget& budget);

}  // namespace seamless::importer
