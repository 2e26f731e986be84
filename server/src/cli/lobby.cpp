#include <cstdlib>

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "fleet/serve.hpp"

namespace seamless::server {
namespace {

/// As Kubernetes tells every pod. Empty outside one.
std::string kubernetes_of_pod() {
  const char* host = std::getenv("KUBERNETES_SERVICE_HOST");
  const char* port = std::getenv("KUBERNETES_SERVICE_PORT");
  if (host == nullptr || port == nullptr || *host == '\0') return "";
  const bool is_v6 = std::string_view(host).find(':') != std::string_view::npos;
  return is_v6 ? fmt::format("https://[{}]:{}", host, port)
               : fmt::format("https://{}:{}", host, port);
}

class FleetLobby : public cli::Command {
 public:
  cli::Usage usage() override {
    std::vector<cli::Option> options{
        cli::text("--fleet NAME", options_.fleet, "The Agones Fleet, in the lobby's own namespace"),
        cli::path("--admin-token-file FILE", token_file_, "Holds the servers' admin token")
            .required(),
        cli::address("--web ADDRESS", options_.web, "The HTTP address for players"),
        {.syntax = "--web-proxy ADDRESS",
         .help = "Believe X-Forwarded-For from this address or network; repeatable",
         .set = [this](const std::string& value) { options_.proxies.add(value); },
         .repeats = true},
        {.syntax = "--web-origin ORIGIN",
         .help = "Answer only this site's pages, and the lobby's own; repeatable [any]",
         .set = [this](const std::string& value) { options_.origins.add(value); },
         .repeats = true},
        cli::address("--admin ADDRESS", options_.admin, "The HTTP address for probes and servers"),
        cli::flag("--open", options_.admits_guests, "Admit guests, who have no token"),
        cli::text("--kubernetes URL", kubernetes_, "The API server [that of the pod's cluster]"),
        cli::path("--service-account DIR", options_.service_account,
                  "Holds token, ca.crt and namespace"),
        cli::choice("--log-format FORMAT", options_.log_format, {"text", "json"}, "The log's form"),
    };
    for (cli::Option& option : lobby::declare_options(options_.lobby)) {
      options.push_back(std::move(option));
    }
    return {"lobby",
            "Run the lobby of a fleet under Agones",
            options,
            {"--web 0.0.0.0:7779 --admin 0.0.0.0:7778 --admin-token-file admin.token --open",
             "--admin-token-file admin.token --jwt-key accounts.pem --web-proxy 10.0.0.0/8"}};
  }

  int run() override {
    if (!options_.admits_guests && options_.lobby.jwt_keys.empty()) {
      throw cli::UsageError("nobody could play: give --jwt-key FILE, or --open to admit guests");
    }
    const auto url = http::parse_url(kubernetes_.empty() ? kubernetes_of_pod() : kubernetes_);
    if (!url) {
      throw cli::UsageError(
          "outside a pod, give --kubernetes URL and --service-account DIR; one server alone needs "
          "only serve --web");
    }
    options_.kubernetes = *url;
    options_.admin_token = cli::read_secret_file(token_file_);
    if (options_.admin_token.empty()) throw cli::UsageError(token_file_.string() + " is empty");
    fleet::serve(options_);
    return 0;
  }

 private:
  fleet::Options options_;
  std::filesystem::path token_file_;
  std::string kubernetes_;
};

}  // namespace

std::unique_ptr<cli::Command> lobby_command() { return std::make_unique<FleetLobby>(); }

}  // namespace seamless::server
