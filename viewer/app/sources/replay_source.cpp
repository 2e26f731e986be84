#include <algorithm>
#include <stdexcept>

#include <seamless/client/internal/replay.hpp>

#include "sources/source.hpp"

namespace seamless::play {
namespace {

constexpr double seek_s = 5;
/// While paused, for a close look.
constexpr double fine_seek_s = 0.1;
constexpr double slowest = 0.125;
constexpr double fastest = 8;

void steer(client::Playhead& playhead, Action action) {
  const double step_s = playhead.paused && !playhead.at_end() ? fine_seek_s : seek_s;
  if (action == Action::restart || (action == Action::pause && playhead.at_end())) playhead.seek(0);
  if (action == Action::pause) playhead.paused = !playhead.paused;
  if (action == Action::left) playhead.seek(playhead.position_s() - step_s);
  if (action == Action::right) playhead.seek(playhead.position_s() + step_s);
  if (action == Action::faster) playhead.speed = std::min(playhead.speed * 2, fastest);
  if (action == Action::slower) playhead.speed = std::max(playhead.speed / 2, slowest);
}

std::optional<Banner> banner_of(const client::Playhead& playhead) {
  const protocol::ReplayEnding ending = playhead.replay().ending();
  if (!playhead.at_end() || ending == protocol::ReplayEnding::complete) return std::nullopt;
  return Banner{"The replay ends here", ending == protocol::ReplayEnding::damaged
                                            ? "The rest of the file is damaged."
                                            : "The recording stopped before the match did."};
}

class ReplaySource : public Source {
 public:
  explicit ReplaySource(const std::filesystem::path& file)
      : playhead_(std::make_shared<client::Playhead>(protocol::Replay::load(file))),
        client_(client::watch_replay(playhead_)) {}

  void update(const Input& input, double elapsed_s, sim::PlayerId followed, Scene& scene) override {
    const std::uint32_t seeks_before = playhead_->seek_count();
    for (const Action action : input.actions) steer(*playhead_, action);
    playhead_->advance(elapsed_s);
    if (client_.update(0) == client::Status::closed) throw std::runtime_error(client_.error().text);

    while (auto notice = client_.next_notice()) {
      scene.take_in(*notice);
      if (playhead_->seek_count() == seeks_before) scene.notices.push_back(std::move(*notice));
    }
    scene.read_picture(client_, followed);
    scene.room = "Replay of " + client_.room();
    scene.playback = {playhead_->position_s(), playhead_->length_s(), playhead_->speed,
                      playhead_->paused};
    scene.banner = banner_of(*playhead_);
  }

 private:
  std::shared_ptr<client::Playhead> playhead_;
  client::Client client_;
};

}  // namespace

std::unique_ptr<Source> replay_source(const std::filesystem::path& file) {
  return std::make_unique<ReplaySource>(file);
}

}  // namespace seamless::play
