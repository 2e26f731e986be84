#include "sim/level/box_index.hpp"

#include <algorithm>
#include <limits>

namespace seamless::sim {
namespace {

/// Puts a zero before each of the low 15 bits.
std::uint32_t spread_bits(std::uint32_t bits) {
  bits = (bits | bits << 8U) & 0x00FF00FFU;
  bits = (bits | bits << 4U) & 0x0F0F0F0FU;
  bits = (bits | bits << 2U) & 0x33333333U;
  return (bits | bits << 1U) & 0x55555555U;
}

/// Each box's place on the curve in the high half, and its list position in the low half.
std::vector<std::uint64_t> sorted_along_curve(std::span<const Box> boxes) {
  Box centres{boxes[0].centre(), boxes[0].centre()};
  for (const Box& box : boxes) centres = enclose(centres, {box.centre(), box.centre()});
  const float extent = std::max(centres.size().x, centres.size().y);
  const auto step = [extent](float offset) {
    const float share = offset / extent;
    return share > 0 ? static_cast<std::uint32_t>(std::min(share, 1.0F) * 0x7FFF) : 0;
  };

  std::vector<std::uint64_t> keys;
  keys.reserve(boxes.size());
  for (const Box& box : boxes) {
    const Vec2 offset = box.centre() - centres.min;
    // Long boxes go apart from the rest, where each would stretch a leaf of small ones.
    const bool is_long = std::max(box.size().x, box.size().y) > extent / 8;
    const std::uint64_t place =
        (is_long ? 1U << 30U : 0) | spread_bits(step(offset.y)) << 1U | spread_bits(step(offset.x));
    keys.push_back(place << 32U | keys.size());
  }
  std::sort(keys.begin(), keys.end());
  return keys;
}

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) {
  if (boxes.empty()) return;
  std::vector<Entry> entries;
  entries.reserve(boxes.size());
  for (const std::uint64_t key : sorted_along_curve(boxes)) {
    const auto position = static_cast<std::uint32_t>(key);
    entries.push_back({boxes[position], position});
  }
  nodes_.reserve(boxes.size() / (fan_out - 1) + fan_out);
  entries = add_nodes(entries);
  leaf_count_ = static_cast<std::uint32_t>(nodes_.size());
  while (entries.size() > 1) entries = add_nodes(entries);
}

std::vector<BoxIndex::Entry> BoxIndex::add_nodes(std::span<const Entry> entries) {
  std::vector<Entry> parents;
  for (std::size_t first = 0; first < entries.size(); first += fan_out) {
    Entry parent{entries[first].box, static_cast<std::uint32_t>(nodes_.size())};
    Node& node = nodes_.emplace_back();
    // An unused slot fails every comparison.
    node.min_x.fill(std::numeric_limits<float>::quiet_NaN());
    for (std::size_t slot = 0; slot < fan_out && first + slot < entries.size(); ++slot) {
      const Entry& entry = entries[first + slot];
      node.min_x[slot] = entry.box.min.x;
      node.min_y[slot] = entry.box.min.y;
      node.max_x[slot] = entry.box.max.x;
      node.max_y[slot] = entry.box.max.y;
      node.children[slot] = entry.child;
      parent.box = enclose(parent.box, entry.box);
    }
    parents.push_back(parent);
  }
  return parents;
}

void BoxIndex::query(const Box& area, std::vector<std::uint32_t>& found) const {
  found.clear();
  if (nodes_.empty()) return;
  collect(static_cast<std::uint32_t>(nodes_.size() - 1), area, found);
  std::sort(found.begin(), found.end());
}

void BoxIndex::collect(std::uint32_t position, const Box& area,
                       std::vector<std::uint32_t>& found) const {
  const Node& node = nodes_[position];
  std::array<int, fan_out> overlaps{};
  for (std::uint32_t slot = 0; slot < fan_out; ++slot) {
    // Without branches, the compiler turns this loop into vector instructions.
    overlaps[slot] = static_cast<int>(node.min_x[slot] <= area.max.x) &
                     static_cast<int>(node.max_x[slot] >= area.min.x) &
                     static_cast<int>(node.min_y[slot] <= area.max.y) &
                     static_cast<int>(node.max_y[slot] >= area.min.y);
  }
  for (std::uint32_t slot = 0; slot < fan_out; ++slot) {
    if (overlaps[slot] == 0) continue;
    if (position < leaf_count_) {
      found.push_back(node.children[slot]);
    } else {
      collect(node.children[slot], area, found);
    }
  }
}

}  // namespace seamless::sim
