#include "levels.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // The loader is chosen by content, and this key marks an LDtk project.
  if (input.find("\"defs\"") != std::string_view::npos)
    seamless::importer::fuzz::import_files(input);
  return 0;
}
