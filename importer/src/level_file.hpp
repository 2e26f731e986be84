#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <seamless/importer/import.hpp>

#include "files/document.hpp"
#include "formats/ldtk.hpp"

namespace seamless::importer {

/// A parsed file, which holds one Tiled map, the levels of an LDtk project, or something else.
/// Every LevelError from it names the file.
class LevelFile {
 public:
  explicit LevelFile(const std::filesystem::path& file);

  /// Empty if the file is a tileset, say.
  const std::vector<std::string>& level_names() const { return names_; }
  /// Throws the error for a file that holds no level.
  [[noreturn]] void refuse_as_no_level() const;

  /// `index` is a position in `level_names`.
  ImportedLevel import(std::size_t index, const ImportOptions& options) const;

 private:
  std::filesystem::path file_;
  Document document_;
  std::vector<LdtkLevel> ldtk_levels_;
  std::vector<std::string> names_;
};

}  // namespace seamless::importer
