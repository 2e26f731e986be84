#include <chrono>
#include <cstdlib>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>

#include "lobby.hpp"
#include "sources/source.hpp"
#include "view.hpp"

namespace seamless::play {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string default_cache_folder() {
  std::string caches = variable("XDG_CACHE_HOME");
  if (caches.empty() && !variable("HOME").empty()) caches = variable("HOME") + "/.cache";
  return caches.empty() ? "" : caches + "/seamless/levels";
}

class Play : public cli::Command {
 public:
  cli::Usage usage() override {
    cli::Usage usage{
        "seamless-play",
        "Play on a Seamless server, or watch a replay",
        {cli::text("--server HOST:PORT", options_.server, "The server to join"),
         cli::text("--name NAME", options_.name, "What other players see"),
         cli::text("--room NAME", options_.room, "A room to join or open, rather than any"),
         cli::text("--game NAME", options_.game,
                   "A game to play, rather than the server's default"),
         cli::text("--level NAME", options_.level, "A level to play, rather than any"),
         cli::flag("--spectate", options_.spectate, "Watch without a seat"),
         cli::path("--ticket-file FILE", ticket_file_, "A ticket, for a server that is not open"),
         cli::number("--rtt MS", options_.added_round_trip_ms, 0, 5000, "Add to the round trip"),
         cli::number("--jitter MS", options_.added_jitter_ms, 0, 5000, "Vary each packet's delay"),
         cli::number("--loss PERCENT", options_.added_loss_percent, 0, 100,
                     "Drop packets, in each direction"),
         cli::flag("--overlay", overlay_, "Start with the network overlay, which F1 toggles"),
         cli::path("--replay FILE", replay_, "Watch a recorded match instead of joining"),
         cli::path("--art DIR", art_, "Draw the level's tiles, with the images in this folder"),
         cli::text("--cache DIR", options_.cache_folder, "Where to keep downloaded levels"),
         cli::number("--height PIXELS", height_px_, 270, 4320, "The window's first height"),
         cli::path("--font FILE", font_, "A TrueType font to use instead of DejaVu Sans")},
        {"", "--server play.example.com:7777 --room friends --name Kit",
         "--lobby https://play.example.com --code K7MX4T", "--rtt 200 --loss 10 --overlay",
         "--art levels", "--replay replays/match.replay"}};
    for (cli::Option& flag : lobby_flags(options_.lobby)) usage.options.push_back(std::move(flag));
    usage.options.push_back(
        cli::flag("--list-rooms", lists_rooms_, "Print the lobby's public rooms, and quit"));
    return usage;
  }

  int run() override {
    if (lists_rooms_) {
      print_public_rooms(options_);
      return 0;
    }
    if (!ticket_file_.empty()) {
      options_.ticket = cli::read_file(ticket_file_);
      options_.ticket.erase(options_.ticket.find_last_not_of(" \r\n") + 1);
    }
    if (!art_.empty() && !std::filesystem::is_directory(art_)) {
      throw cli::UsageError("--art must be the folder that holds the level's images, and " +
                            art_.string() + " is no folder");
    }
    const auto source = replay_.empty() ? live_source(options_) : replay_source(replay_);
    Canvas canvas(height_px_ * 16 / 9, height_px_, font_);
    View view(overlay_, art_);
    Scene scene;
    Input input;
    auto last_frame = std::chrono::steady_clock::now();
    for (read_controls(input); !input.has(Action::quit); read_controls(input)) {
      const auto now = std::chrono::steady_clock::now();
      const std::chrono::duration<float> elapsed = now - std::exchange(last_frame, now);
      scene.notices.clear();
      view.aim_at_pointer(scene, input);
      source->update(input, elapsed.count(), view.followed(), scene);
      view.show(canvas, scene, input, elapsed.count());
    }
    return 0;
  }

 private:
  client::Options options_{.name = "Guest", .cache_folder = default_cache_folder()};
  std::filesystem::path ticket_file_;
  std::filesystem::path replay_;
  std::filesystem::path art_;
  std::filesystem::path font_;
  int height_px_ = 720;
  bool overlay_ = false;
  bool lists_rooms_ = false;
};

}  // namespace
}  // namespace seamless::play

int main(int argc, char** argv) {
  seamless::play::Play play;
  return seamless::cli::run(play, argc, argv);
}
