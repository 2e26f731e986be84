#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <seamless/importer/import.hpp>

#include "files/document.hpp"
#include "files/files.hpp"
#include "formats/ldtk.hpp"

namespace seamless::importer {

/// One of the editors' own, or one that a map shares with other kinds of file.
bool has_level_extension(const std::filesystem::path& file);
bool has_general_extension(const std::filesystem::path& file);
/// Whether a file that cannot be parsed was meant as a level.
bool resembles_level(Files& files, const std::filesystem::path& file);
/// Whether a folder's name says that it holds copies, as LDtk and macOS leave them.
bool is_backup_folder(const std::filesystem::path& name);

/// A parsed file, which holds one Tiled map, the levels of an LDtk project, or something else.
/// Every LevelError from it names the file.
class LevelFile {
 public:
  LevelFile(Files& files, const std::filesystem::path& file);

  /// Empty if the file is a tileset, say.
  const std::vector<std::string>& level_names() const { return names_; }
  /// The error for a file that holds no level.
  std::string why_no_level() const;

  /// `index` is a position in `level_names`.
  ImportedLevel import(std::size_t index, const ImportOptions& options) const;
  /// The one that `options` names.
  ImportedLevel import_chosen(const ImportOptions& options) const;

 private:
  Files& files_;
  std::filesystem::path file_;
  Document document_;
  std::vector<LdtkLevel> ldtk_levels_;
  std::vector<std::string> names_;
};

}  // namespace seamless::importer
