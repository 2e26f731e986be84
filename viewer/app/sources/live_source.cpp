#include <cmath>
#include <cstdio>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/client/input.hpp>

#include "sources/source.hpp"

namespace seamless::play {
namespace {

using client::Status;

constexpr double first_retry_s = 2;
constexpr double slowest_retry_s = 15;

/// A game on a server. It uses nothing but the public API, as a studio's game would.
class LiveSource : public Source {
 public:
  explicit LiveSource(const client::Options& options)
      : server_(options.lobby.url.empty() ? options.server : options.lobby.url), client_(options) {
    if (client_.error().code == "bad_option") throw cli::UsageError(client_.error().text);
  }

  void update(const Input& input, double elapsed_s, sim::PlayerId followed, Scene& scene) override {
    if (status_ == Status::closed) retry_when_due(input, elapsed_s);
    client_.watch(followed);
    const Status status =
        client_.update_input(client::input_of(input.buttons, input.stick, input.aim));
    if (status != status_) enter(status);

    while (auto notice = client_.next_notice()) {
      scene.take_in(*notice);
      scene.notices.push_back(std::move(*notice));
    }
    scene.banner = banner();
    scene.link = client_.link();
    // Until there is a new picture, the last one stays behind the banner.
    if ((status_ != Status::playing && status_ != Status::interrupted) || !client_.level()) return;
    scene.read_picture(client_, followed);
    scene.input = client_.settings().input;
    scene.room = client_.code().empty() ? client_.room() : "Code " + client_.code();
    scene.player = client_.player();
    scene.confirmed = client_.confirmed_body();
  }

 private:
  void enter(Status status) {
    status_ = status;
    if (status == Status::playing) {
      fmt::print(stderr, "In room {}, on {}.\n", client_.room(), client_.level()->name);
      if (!client_.code().empty()) fmt::print(stderr, "Its code is {}.\n", client_.code());
      last_error_.clear();
      retry_delay_s_ = first_retry_s;
    } else if (status == Status::closed) {
      fmt::print(stderr, "{}\n", client_.error().text);
      last_error_ = client_.error().text;
      retry_in_s_ = retry_delay_s_;
      retry_delay_s_ = std::min(retry_delay_s_ * 2, slowest_retry_s);
    }
  }

  void retry_when_due(const Input& input, double elapsed_s) {
    retry_in_s_ -= elapsed_s;
    if (input.has(Action::retry) || (client_.error().temporary && retry_in_s_ <= 0)) {
      client_.reconnect();
      status_ = Status::connecting;
    }
  }

  std::optional<Banner> banner() const {
    switch (status_) {
      case Status::connecting:
        return Banner{"Connecting to " + server_, last_error_};
      case Status::loading:
        if (client_.level()) break;
        return Banner{.title = "Loading the level", .progress = client_.level_progress()};
      case Status::playing:
        break;
      case Status::interrupted:
        return Banner{"Connection interrupted", "The server has gone silent.",
                      "Your seat is kept for 30 seconds"};
      case Status::closed:
        return Banner{"Disconnected", last_error_,
                      client_.error().temporary
                          ? fmt::format("Trying again in {:.0f} s", std::ceil(retry_in_s_))
                          : "Press Enter to try again"};
    }
    return std::nullopt;
  }

  std::string server_;
  client::Client client_;
  Status status_ = Status::connecting;
  std::string last_error_;
  double retry_delay_s_ = first_retry_s;
  double retry_in_s_ = 0;
};

}  // namespace

std::unique_ptr<Source> live_source(const client::Options& options) {
  return std::make_unique<LiveSource>(options);
}

}  // namespace seamless::play
