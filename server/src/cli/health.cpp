#include <iostream>

#include "cli/commands.hpp"
#include "http/client.hpp"

namespace seamless::server {
namespace {

class Health : public cli::Command {
 public:
  cli::Usage usage() override {
    return {"health",
            "Ask a running server whether it is healthy",
            {cli::address("--admin ADDRESS", admin_, "Its admin address"),
             cli::flag("--ready", ready_, "Also fail if it is draining or full")},
            {"", "--ready --admin 127.0.0.1:9000"}};
  }

  int run() override {
    const auto reply = http::call("127.0.0.1", admin_.port, "GET", ready_ ? "/readyz" : "/healthz");
    if (!reply.ok()) throw std::runtime_error(reply.body);
    std::cout << reply.body;
    return 0;
  }

 private:
  protocol::Address admin_ = cli::parse_address("127.0.0.1:7778");
  bool ready_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> health_command() { return std::make_unique<Health>(); }

}  // namespace seamless::server
