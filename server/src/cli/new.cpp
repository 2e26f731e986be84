#include <iostream>

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "embedded.hpp"
#include "games/game_folder.hpp"

namespace seamless::server {
namespace {

class New : public cli::Command {
 public:
  cli::Usage usage() override {
    return {
        "new",
        "Write a small working game in Lua, to start from",
        {cli::path("DIR", folder_, "A new or empty folder, whose name the game takes").required(),
         cli::flag("--definitions", only_definitions_,
                   "Only renew the editor's type definitions, in a game that exists")},
        {"my-game", "my-game --definitions"}};
  }

  int run() override {
    namespace fs = std::filesystem;
    about_game(name_of_game(folder_), [&] { check_name_of_game(name_of_game(folder_)); });
    if (!only_definitions_ && fs::exists(folder_) &&
        !(fs::is_directory(folder_) && holds_only_hidden_files())) {
      throw std::runtime_error(folder_.string() + " is in use: name a new or an empty folder");
    }
    for (const auto& [name, text] : starter_files()) {
      const fs::path file = folder_ / name;
      // The definitions are the server's to replace. All else may have been edited.
      const bool is_definition = name.starts_with(".seamless/");
      if (!is_definition && (fs::exists(file) || (only_definitions_ && !name.starts_with('.'))))
        continue;
      fs::create_directories(file.parent_path());
      cli::write_file(file, text);
      std::cout << file.string() << '\n';
    }
    if (only_definitions_) return 0;
    std::cerr << fmt::format("Serve it with: seamless-server serve --game {} --watch\n",
                             folder_.string());
    return 0;
  }

 private:
  bool holds_only_hidden_files() const {
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
      if (!entry.path().filename().string().starts_with('.')) return false;
    }
    return true;
  }

  std::filesystem::path folder_;
  bool only_definitions_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> new_command() { return std::make_unique<New>(); }

}  // namespace seamless::server
