#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// An immutable spatial index over a list of boxes.
class BoxIndex {
 public:
  BoxIndex() = default;
  explicit BoxIndex(std::span<const Box> boxes);

  /// Replaces `found` with the list positions, ascending, of the boxes that overlap `area`.
  void query(const Box& area, std::vector<std::uint32_t>& found) const;
};

}  // namespace seamless::sim
