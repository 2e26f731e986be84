#include "web/admission.hpp"

#include "service/api_error.hpp"

namespace seamless::server::web {

Admission::Admission(const Options& options, std::size_t max_connections)
    : options_(options),
      max_connections_(max_connections),
      budget_(options.handshakes_per_s, options.connections_per_address_s) {}

std::optional<Refusal> Admission::greet(const protocol::Address& peer, bool is_encrypted,
                                        protocol::Time now) {
  const std::scoped_lock lock(mutex_);
  const bool is_within = (options_.proxies.contains(peer) || budget_.spend_for(peer, now)) &&
                         (!is_encrypted || budget_.spend_on_key_exchange(now));
  return is_within ? std::nullopt : std::optional(Refusal::handshake_budget);
}

std::variant<Admission::Permit, Refusal> Admission::admit(const http::Request& request,
                                                          protocol::Time now) {
  const protocol::Address client = options_.proxies.client_of(request);
  const std::scoped_lock lock(mutex_);
  if (const auto refusal = objection(request, client)) return *refusal;
  // Until now, only the proxy's address was known.
  if (client != request.remote && !budget_.spend_for(client, now)) return Refusal::handshake_budget;
  const protocol::Ip network = network_of(client);
  ++connections_;
  ++by_network_[network];
  return Permit(nullptr, [this, network](void*) { release(network); });
}

std::optional<Refusal> Admission::objection(const http::Request& request) const {
  const std::scoped_lock lock(mutex_);
  return objection(request, options_.proxies.client_of(request));
}

std::optional<Refusal> Admission::objection(const http::Request& request,
                                            const protocol::Address& client) const {
  if (!options_.origins.allow(request)) return Refusal::origin;
  if (connections_ >= max_connections_) return Refusal::full;
  const auto held = by_network_.find(network_of(client));
  const bool has_enough = held != by_network_.end() && !client.is_loopback() &&
                          held->second >= options_.connections_per_address;
  return has_enough ? std::optional(Refusal::address) : std::nullopt;
}

void Admission::release(const protocol::Ip& network) {
  const std::scoped_lock lock(mutex_);
  --connections_;
  if (--by_network_.at(network) == 0) by_network_.erase(network);
}

void Admission::sweep(protocol::Time now) {
  const std::scoped_lock lock(mutex_);
  budget_.sweep(now);
}

http::Response failure(int status, const std::string& why, const std::string& code) {
  return ApiError(status, why, code).response();
}

http::Response response_to(Refusal refusal) {
  switch (refusal) {
    case Refusal::origin:
      return failure(403, "This site may not use this server: its --web-origin has to name it.",
                     "forbidden");
    case Refusal::full:
    case Refusal::overloaded:
      return failure(503, "The server is full. Try again in a little while.", "server_full");
    default:
      return failure(429, "Too many players are connecting from your network. Try again soon.",
                     "too_many_requests");
  }
}

}  // namespace seamless::server::web
