#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

#include <seamless/http/client.hpp>

#include "cli/commands.hpp"
#include "config/configuration.hpp"

namespace seamless::server {
namespace {

/// Where to find, from this machine, a server that listens on `address`.
std::string from_here(const protocol::Address& address) {
  const std::string text = protocol::to_string(address);
  const bool is_wildcard = text.starts_with("0.0.0.0:") || text.starts_with("[::]:");
  return is_wildcard ? fmt::format("127.0.0.1:{}", address.port) : text;
}

class Health : public cli::Command {
 public:
  cli::Usage usage() override {
    std::vector<cli::Option> options = configuration_.flags({"--admin"});
    options.push_back(cli::flag("--ready", ready_, "Also fail if it is draining or full"));
    return {"health",
            "Ask a running server whether it is healthy",
            options,
            {"", "--ready --admin 127.0.0.1:9000"}};
  }

  int run() override {
    const protocol::Address admin = configuration_.load(environ).admin;
    const auto reply = http::call(
        {.url = http::parse_url(from_here(admin)).value() / (ready_ ? "readyz" : "healthz")});
    if (!reply.ok()) {
      throw std::runtime_error(fmt::format("{}: {}", protocol::to_string(admin),
                                           reply.body.substr(0, reply.body.find('\n'))));
    }
    std::cout << reply.body;
    return 0;
  }

 private:
  Configuration configuration_;
  bool ready_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> health_command() { return std::make_unique<Health>(); }

}  // namespace seamless::server
