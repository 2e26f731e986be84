#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// An immutable spatial index over a list of boxes: an R-tree packed along a Z-order curve.
/// Unlike a grid's, its size does not depend on how large the boxes are.
class BoxIndex {
 public:
  BoxIndex() = default;
  explicit BoxIndex(std::span<const Box> boxes);

  /// Replaces `found` with the list positions, ascending, of the boxes that overlap `area`.
  /// Allocates only if `found` has to grow.
  void query(const Box& area, std::vector<std::uint32_t>& found) const;

 private:
  static constexpr std::uint32_t fan_out = 8;

  /// The boxes of a node's children, side by side so that they are tested all at once.
  struct Node {
    std::array<float, fan_out> min_x, min_y, max_x, max_y;
    /// List positions in a leaf, and elsewhere positions in `nodes_`.
    std::array<std::uint32_t, fan_out> children;
  };
  struct Entry {
    Box box;
    std::uint32_t child;
  };

  std::vector<Entry> add_nodes(std::span<const Entry> entries);
  void collect(std::uint32_t position, const Box& area, std::vector<std::uint32_t>& found) const;

  /// The leaves come first and the root last.
  std::vector<Node> nodes_;
  std::uint32_t leaf_count_ = 0;
};

}  // namespace seamless::sim
