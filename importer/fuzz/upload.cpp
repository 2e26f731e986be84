#include <cstdlib>

#include <seamless/importer/upload.hpp>

#include "sim/fuzz/play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless;
  sim::SharedLevel level;
  try {
    level = importer::import_upload({reinterpret_cast<const char*>(data), size}, "id").compiled;
  } catch (const sim::LevelError&) {
    return 0;
  }
  if (level->level.name != "id") std::abort();
  for (const sim::LevelTileset& tileset : level->level.tilesets) {
    if (tileset.image.starts_with('/') || tileset.image.starts_with("../")) std::abort();
  }
  sim::fuzz::play(level);
  return 0;
}
