// The files that a studio writes, and the text that a server keeps. Each reader takes the input, or
// refuses it with the error that it promises.
#include <array>
#include <fstream>
#include <stdexcept>
#include <string>

#include <seamless/cli/internal/command.hpp>

#include "cli/input_script.hpp"
#include "config/configuration.hpp"
#include "games/manifest.hpp"
#include "recovery/ticket_log.hpp"
#include "temporary_folder.hpp"
#include "uploads/folder.hpp"

namespace seamless::server {
namespace {

template <typename Refusal>
void attempt(const auto& read) {
  try {
    read();
  } catch (const Refusal&) {  // The right answer to most text.
  }
}

void read_as_everything(const std::string& text) {
  static const testbed::TemporaryFolder folder;
  static const uploads::Folder uploads(folder.path);
  const std::filesystem::path file = folder.path / "id.upload";
  std::filesystem::remove(file);
  std::ofstream(file, std::ios::binary) << text;

  attempt<cli::UsageError>([&] { read_manifest("game", text); });
  attempt<std::runtime_error>([&] { InputScript(text, "inputs").held_at(30); });
  attempt<std::runtime_error>([&] { TicketLog(file).tickets(); });
  attempt<sim::LevelError>([&] { uploads.read("id"); });
  attempt<std::runtime_error>([&] {
    const std::string variable = "SEAMLESS_CONFIG=" + file.string();
    Configuration().load(std::array<const char*, 2>{variable.c_str()}.data());
  });
}

}  // namespace
}  // namespace seamless::server

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  seamless::server::read_as_everything({data, data + size});
  return 0;
}
