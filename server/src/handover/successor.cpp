#include "handover/successor.hpp"

#include <algorithm>
#include <system_error>
#include <thread>

#include <spdlog/spdlog.h>

#include <seamless/http/client.hpp>
#include <seamless/http/server.hpp>

#include "handover/peers.hpp"
#include "net/port_group.hpp"
#include "net/priority.hpp"
#include "service/api_error.hpp"

namespace seamless::server::handover {
namespace {

http::Url url_of(protocol::Address address) {
  const protocol::Address loopback = cli::parse_address("127.0.0.1:0");
  if (ticket_address({}, address).empty()) address.ip = loopback.ip;
  return http::parse_url(to_string(address)).value();
}

}  // namespace

void wait_for_port(const std::function<void()>& bind) {
  const protocol::Time deadline = protocol::Time::clock::now() + std::chrono::seconds(10);
  while (protocol::Time::clock::now() < deadline) {
    try {
      return bind();
    } catch (const std::system_error&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
}

Successor::Successor(const ServeOptions& options, Games games, Rebuild::Record record)
    : options_(options), games_(std::move(games)), record_(std::move(record)) {
  const http::Url old = url_of(options.admin);
  if (http::call({.url = old / "healthz"}).status == 0) {
    spdlog::info("there is no server at {} to replace", old.origin());
    return;
  }

  Peers peers(*this, options.admin_token);
  const http::TcpPort port(cli::parse_address("127.0.0.1:0"));
  const http::Limits limits{.body_bytes_for = [&](const http::Request& request) {
    return peers.body_limit(request).value_or(http::Limits{}.body_bytes);
  }};
  const auto respond = [&](const http::Request& request) {
    return respond_or_explain([&] { return peers.respond(request); });
  };
  const http::Server server(port, respond, give_way_to_ticks, limits);
  spdlog::info("asking the server at {} for its rooms", old.origin());
  const http::Reply reply =
      http::call({.url = old / "v1/handover",
                  .method = "POST",
                  .body = to_text({{"to", url_of(port.address()).origin()}, {"replace", true}}),
                  .bearer_token = options.admin_token,
                  .timeout = std::chrono::ceil<std::chrono::seconds>(options.drain_timeout) +
                             std::chrono::hours(1)});
  const std::scoped_lock lock(mutex_);
  // It may have ended before its answer was out.
  if (!reply.ok() && reply.status != 0) {
    throw std::runtime_error(fmt::format("the server at {} keeps its rooms and its ports: {:.500}",
                                         old.origin(), reply.body));
  }
  has_replaced_ = reply.ok() || !rooms_.empty();
  wait_for_port([&] { bind_port_group(options.bind, 1, Steering::none); });
  if (!options.web.address) return;
  wait_for_port([&] { const http::TcpPort probe(*options.web.address); });
  wait_for_port([&] { bind_port_group(*options.web.address, 1, Steering::none); });
}

void Successor::move_in(Gate& gate) {
  const protocol::Time now = protocol::Time::clock::now();
  for (auto& [roster, rebuilt] : std::exchange(rooms_, {})) {
    // The ports are free, so the other server runs no room, whatever it has had the time to say.
    roster.custody = Custody::own;
    roster.moved = {};
    gate.moves().deliver(gate.moves().expect(std::move(roster), 0, now), std::move(rebuilt));
  }
  for (const UsedTicket& ticket : used_tickets_) gate.tickets().use(ticket);
}

std::unique_ptr<Rebuild> Successor::start_rebuild(protocol::Replay journal) const {
  return std::make_unique<Rebuild>(std::move(journal), games_, record_);
}

std::string Successor::hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(rooms_, [&](const auto& room) { return room.first.code == roster.code; });
  rooms_.emplace_back(roster, std::move(rebuilt));
  return {};
}

void Successor::settle(const Request& request) {
  const std::scoped_lock lock(mutex_);
  if (!request.used_tickets.empty()) used_tickets_ = request.used_tickets;
  std::erase_if(rooms_, [&](const auto& room) {
    return std::ranges::count(request.cancelled, room.first.moved.move) > 0;
  });
}

}  // namespace seamless::server::handover
