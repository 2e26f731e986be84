#include "handover/peers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <seamless/http/client.hpp>

#include "service/api_error.hpp"

namespace seamless::server::handover {
namespace {

using protocol::Bytes;
using protocol::ByteView;
using protocol::NoiseHandshake;

constexpr std::size_t max_peers = 256;
constexpr std::size_t max_request_bytes = std::size_t{512} << 20U;
constexpr const char* sealed_type = "application/octet-stream";

ByteView bytes_in(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string text_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

NoiseHandshake handshake_with(NoiseHandshake::Side side, const std::string& token) {
  return {side, bytes_in("seamless handover 1"),
          protocol::derive_key("seamless peer", bytes_in(token))};
}

std::string post(const http::Url& url, ByteView body, std::chrono::seconds timeout) {
  const http::Reply reply = http::call({.url = url,
                                        .method = "POST",
                                        .body = text_of(body),
                                        .timeout = timeout,
                                        .content_type = sealed_type});
  if (reply.ok()) return reply.body;
  const Json answer = Json::parse(reply.body, nullptr, false);
  const bool has_error =
      answer.is_object() && answer.contains("error") && answer["error"].is_string();
  std::string why = has_error ? answer["error"].get<std::string>() : reply.body;
  if (reply.status != 0 && !has_error)
    why = "it is not the admin port of a server that takes rooms";
  throw LinkError(fmt::format("{}: {:.300}", url.origin(), why));
}

/// Rooms stand still for their last parcel, and for the word that follows it.
std::chrono::seconds patience_for(const Request& request) {
  const auto is_catching_up = [](const Parcel& parcel) { return !parcel.state; };
  return std::chrono::seconds(std::ranges::any_of(request.parcels, is_catching_up)
                                  ? 300
                                  : 2 + request.parcels.size() / 100);
}

}  // namespace

Departure::Ask dial_peer(const http::Url& admin, const std::string& token) {
  NoiseHandshake noise = handshake_with(NoiseHandshake::Side::initiator, token);
  const std::optional<Bytes> id = noise.read(
      bytes_in(post(admin / "v1/peers", noise.write({}).value(), std::chrono::seconds(5))));
  if (!id) throw LinkError(admin.origin() + ": it does not have this server's admin token");

  return [url = admin / "v1/peers" / http::percent_encoded(text_of(*id)),
          channel = protocol::PeerChannel(noise.split())](const Request& request) mutable {
    const std::string sealed = post(url, channel.seal(encode(request)), patience_for(request));
    const std::optional<Bytes> reply = channel.open(bytes_in(sealed));
    if (!reply) throw LinkError(url.origin() + ": its answer is not authentic");
    try {
      return read_reply(*reply);
    } catch (const std::runtime_error& error) {
      throw LinkError(url.origin() + ": " + error.what());
    }
  };
}

http::Response Peers::respond(const http::Request& request) {
  if (request.path.size() == 2) return greet(request);
  const std::shared_ptr<Peer> peer = find(request);
  if (!peer) throw ApiError(404, "it has forgotten this link, or has restarted");
  const std::scoped_lock one_at_a_time(peer->mutex);
  const std::optional<Bytes> message = peer->channel->open(bytes_in(request.body));
  if (!message) throw ApiError(401, "the message is not authentic");
  const protocol::Time now = protocol::Time::clock::now();
  {
    const std::scoped_lock lock(mutex_);
    peer->heard_at = now;
  }
  const Reply reply = arrivals_.answer(read_request(*message), now);
  return {200, text_of(peer->channel->seal(encode(reply))), sealed_type};
}

http::Response Peers::greet(const http::Request& request) {
  const std::string id =
      fmt::format("{:02x}", fmt::join(protocol::random_bytes<protocol::Pass::Id>(), ""));
  NoiseHandshake noise = handshake_with(NoiseHandshake::Side::responder, token_);
  const auto answer = noise.read(bytes_in(request.body)) ? noise.write(bytes_in(id)) : std::nullopt;
  if (!answer) throw ApiError(401, "give both servers the same --admin-token");

  const auto peer = std::make_shared<Peer>();
  peer->channel.emplace(noise.split());
  const std::scoped_lock lock(mutex_);
  // One that has never been heard goes first, since a greeting can be overheard and sent again.
  if (peers_.size() == max_peers) {
    peers_.erase(std::ranges::min_element(peers_, {},
                                          [](const auto& each) { return each.second->heard_at; }));
  }
  peers_[id] = peer;
  return {200, text_of(*answer), sealed_type};
}

std::shared_ptr<Peers::Peer> Peers::find(const http::Request& request) const {
  if (request.path.size() != 3 || request.path[1] != "peers") return nullptr;
  const std::scoped_lock lock(mutex_);
  const auto found = peers_.find(request.path[2]);
  return found != peers_.end() ? found->second : nullptr;
}

std::optional<std::size_t> Peers::body_limit(const http::Request& request) const {
  return find(request) ? std::optional(max_request_bytes) : std::nullopt;
}

void Peers::sweep() { arrivals_.sweep(protocol::Time::clock::now()); }

}  // namespace seamless::server::handover
