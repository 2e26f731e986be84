#include "lobby/front.hpp"

#include <algorithm>
#include <ctime>

#include "core/gate/handshake_budget.hpp"

namespace seamless::server::lobby {
namespace {

using namespace std::chrono_literals;

/// Twenty slips at once, as a class on one network may make, and then ten a minute.
constexpr double wrong_codes_per_s = 1.0 / 6;
constexpr auto wrong_code_burst = 120s;
constexpr auto request_burst = 30s;
constexpr std::size_t max_allowances = 65'536;

[[noreturn]] void refuse_as_too_many(const std::string& what) {
  throw ApiError(
      429, "There have been too many " + what + " from your network. Try again in a little while.",
      "too_many_requests");
}

}  // namespace

Front::Front(Options options, web::Proxies proxies, bool admits_guests)
    : options_(std::move(options)), proxies_(std::move(proxies)), admits_guests_(admits_guests) {
  reload();
}

void Front::reload() {
  auto tokens = std::make_shared<const TokenCheck>(options_);
  const std::scoped_lock lock(mutex_);
  tokens_ = std::move(tokens);
}

Json Front::play(const http::Request& request, const Seating& seat) {
  count_request(request);
  PlayRequest play = read_request(request.body);
  identify(request, play);
  for (const auto& [key, value] : play.setup.settings) {
    if (std::ranges::count(options_.settings, key) > 0) continue;
    throw ApiError(403,
                   "This server does not let players choose " + key.substr(0, 64) +
                       ": see its --lobby-setting.",
                   "forbidden");
  }
  if (play.code.empty()) return seat(play);

  // Paid for beforehand, so that neither a burst nor a right guess gets past the limit.
  const protocol::Time now = protocol::Time::clock::now();
  const auto refund = [&] {
    const std::scoped_lock lock(mutex_);
    allowance_of(request, now).wrong_codes.refund();
  };
  if (const std::scoped_lock lock(mutex_); !allowance_of(request, now).wrong_codes.spend(now)) {
    refuse_as_too_many("wrong codes");
  }
  try {
    Json answer = seat(play);
    refund();
    return answer;
  } catch (const ApiError& error) {
    if (error.code != name(protocol::Reason::unknown_code)) refund();
    throw;
  }
}

void Front::count_request(const http::Request& request) {
  if (proxies_.client_of(request).is_loopback()) return;
  const protocol::Time now = protocol::Time::clock::now();
  const std::scoped_lock lock(mutex_);
  if (!allowance_of(request, now).requests.spend(now)) refuse_as_too_many("requests");
}

void Front::identify(const http::Request& request, PlayRequest& play) const {
  constexpr std::string_view scheme = "bearer ";
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const TokenCheck> tokens = tokens_;
  lock.unlock();
  const std::string offered = request.header("authorization");
  if (!tokens->has_keys() || !http::lower_case(offered).starts_with(scheme)) {
    if (admits_guests_) return;
    throw ApiError(401,
                   tokens->has_keys() ? "Sign in to play on this server."
                                      : "This server admits only players whom its own game sends.",
                   "token_required");
  }
  Identity identity = tokens->check(offered.substr(scheme.size()), std::time(nullptr));
  if (identity.player.name.empty()) identity.player.name = play.player.name;
  play.player = std::move(identity.player);
  // One with an account does not choose its own opponents.
  play.rating = identity.rating;
}

Front::Allowance& Front::allowance_of(const http::Request& request, protocol::Time now) {
  if (now >= next_sweep_) {
    next_sweep_ = now + 10s;
    std::erase_if(allowances_, [now](const auto& entry) {
      return entry.second.requests.is_full(now) && entry.second.wrong_codes.is_full(now);
    });
  }
  protocol::Ip network = network_of(proxies_.client_of(request));
  // Those who find the table full share one place in it.
  if (allowances_.size() >= max_allowances && !allowances_.contains(network)) network = {};
  const Allowance whole{{options_.requests_per_address_s, request_burst},
                        {wrong_codes_per_s, wrong_code_burst}};
  return allowances_.try_emplace(network, whole).first->second;
}

}  // namespace seamless::server::lobby
