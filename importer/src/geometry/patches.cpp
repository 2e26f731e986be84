#include "geometry/patches.hpp"

#include <algorithm>

namespace seamless::importer {
namespace {

/// One row of one block.
struct Line {
  int row;
  int column;
  std::span<const std::uint32_t> cells;
};

std::vector<Line> lines_in_reading_order(std::span<const Block> blocks) {
  std::vector<Line> lines;
  for (const Block& block : blocks) {
    for (int row = 0; block.width > 0 && row < block.height; ++row) {
      const std::size_t first = static_cast<std::size_t>(row) * block.width;
      lines.push_back(
          {block.row + row, block.column, std::span(block.cells).subspan(first, block.width)});
    }
  }
  std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) {
    return std::pair(a.row, a.column) < std::pair(b.row, b.column);
  });
  return lines;
}

/// Takes the grid row by row, and keeps only the row above in mind.
class Joiner {
 public:
  explicit Joiner(std::span<const CellKind> kinds) : kinds_(kinds) {}

  std::size_t patch_count() const { return patches_.size(); }

  /// Of lines that start in the same cell, the highest tile that has a brush counts.
  void add(std::span<const Line> stack) {
    std::size_t width = 0;
    for (const Line& line : stack) width = std::max(width, line.cells.size());
    for (std::size_t offset = 0; offset < width; ++offset) {
      for (auto line = stack.rbegin(); line != stack.rend(); ++line) {
        const std::uint32_t cell = offset < line->cells.size() ? line->cells[offset] : 0;
        if (cell == 0 || kinds_[cell - 1].brush == 0) continue;
        add_cell(line->row, line->column + static_cast<int>(offset), cell - 1);
        break;
      }
    }
  }

  void finish_row() {
    std::vector<std::uint32_t> current;
    std::size_t first_above = 0;
    for (const Patch& run : runs_) {
      while (first_above < above_.size() && right(patches_[above_[first_above]]) <= run.column) {
        ++first_above;
      }
      const std::uint32_t patch = place(run, std::span(above_).subspan(first_above));
      if (!current.empty() && right(patches_[current.back()]) == run.column)
        unite(current.back(), patch);
      current.push_back(patch);
    }
    above_ = std::move(current);
    runs_.clear();
  }

  std::vector<Patch> finish() {
    // A patch's parent comes before it, and so has its final number by then.
    std::uint32_t islands = 0;
    for (std::uint32_t index = 0; index < patches_.size(); ++index) {
      std::uint32_t& island = patches_[index].island;
      island = island == index ? islands++ : patches_[island].island;
    }
    return std::move(patches_);
  }

 private:
  static int right(const Patch& patch) { return patch.column + patch.width; }

  void add_cell(int row, int column, std::uint32_t thing) {
    const CellKind& kind = kinds_[thing];
    if (!runs_.empty() && kind.joins_across && right(runs_.back()) == column &&
        kinds_[runs_.back().thing].brush == kind.brush) {
      ++runs_.back().width;
    } else {
      runs_.push_back({column, row, 1, 1, thing});
    }
  }

  /// Lengthens the patch above if the run matches it, or else starts one.
  std::uint32_t place(const Patch& run, std::span<const std::uint32_t> above) {
    const auto touches = [&](const Patch& patch) {
      return patch.column < right(run) && patch.row + patch.height == run.row;
    };
    if (!above.empty() && kinds_[run.thing].joins_down) {
      Patch& patch = patches_[above.front()];
      if (touches(patch) && patch.column == run.column && patch.width == run.width &&
          kinds_[patch.thing].brush == kinds_[run.thing].brush) {
        ++patch.height;
        return above.front();
      }
    }
    const auto added = static_cast<std::uint32_t>(patches_.size());
    patches_.emplace_back(run).island = added;
    for (const std::uint32_t index : above) {
      if (!touches(patches_[index])) break;
      unite(index, added);
    }
    return added;
  }

  // Until `finish`, `island` is a patch's parent in a disjoint-set forest.
  std::uint32_t root(std::uint32_t index) {
    while (patches_[index].island != index) {
      index = patches_[index].island = patches_[patches_[index].island].island;
    }
    return index;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    patches_[std::max(a, b)].island = std::min(a, b);
  }

  std::span<const CellKind> kinds_;
  std::vector<Patch> patches_;
  std::vector<Patch> runs_;
  /// The patches that reach the row above, from the left.
  std::vector<std::uint32_t> above_;
};

}  // namespace

std::optional<std::vector<Patch>> find_patches(std::span<const Block> blocks,
                                               std::span<const CellKind> kinds, std::size_t most) {
  const std::vector<Line> lines = lines_in_reading_order(blocks);
  Joiner joiner(kinds);
  for (auto first = lines.begin(); first != lines.end();) {
    const auto next = std::find_if(first, lines.end(), [&](const Line& line) {
      return line.row != first->row || line.column != first->column;
    });
    joiner.add({first, next});
    if (next == lines.end() || next->row != first->row) joiner.finish_row();
    first = next;
    if (joiner.patch_count() > most) return std::nullopt;
  }
  return joiner.finish();
}

}  // namespace seamless::importer
