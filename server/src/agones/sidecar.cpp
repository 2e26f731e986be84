#include "agones/sidecar.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/http/client.hpp>

#include "service/json.hpp"

namespace seamless::server::agones {
namespace {

constexpr const char* rooms_path = "/v1beta1/counters/rooms";
constexpr std::int64_t max_count = 1'000'000;

Json call(std::uint16_t port, const std::string& method, const std::string& path,
          const Json& body = Json::object()) {
  const http::Reply reply = http::call({.url = {.host = "localhost", .port = port, .path = path},
                                        .method = method,
                                        .body = method == "GET" ? "" : to_text(body),
                                        .timeout = std::chrono::seconds(1)});
  if (!reply.ok()) {
    throw std::runtime_error(fmt::format("{} {}: {:.200}", method, path, reply.body));
  }
  return Json::parse(reply.body, nullptr, false);
}

/// Agones writes 64-bit numbers as strings, and may leave out a zero.
std::int64_t wide_number(const Json& object, const char* key, std::int64_t most) {
  return cli::parse_integer(object.value(key, "0"), 0, most);
}

/// With the port called "game", or else the first.
std::string public_address(const Json& status) {
  const std::string host = status.value("address", "");
  int port = 0;
  for (const Json& entry : status.value("ports", Json::array())) {
    if (port == 0 || entry.value("name", "") == "game") port = entry.value("port", 0);
  }
  if (host.empty() || port == 0) return "";
  const bool is_v6 = host.find(':') != std::string::npos;
  return is_v6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

}  // namespace

std::optional<Sidecar> Sidecar::from_environment() {
  const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
  if (port == nullptr || *port == '\0') return std::nullopt;
  try {
    return Sidecar(static_cast<std::uint16_t>(cli::parse_integer(port, 1, 65'535)));
  } catch (const std::invalid_argument& error) {
    throw cli::UsageError(fmt::format("AGONES_SDK_HTTP_PORT: {}", error.what()));
  }
}

GameServer Sidecar::game_server() const {
  const Json status = call(port_, "GET", "/gameserver").value("status", Json::object());
  return {.state = status.value("state", ""),
          .address = public_address(status),
          .counts_rooms = status.value("counters", Json::object()).contains("rooms")};
}

void Sidecar::ready() const { call(port_, "POST", "/ready"); }
void Sidecar::allocate() const { call(port_, "POST", "/allocate"); }
void Sidecar::health() const { call(port_, "POST", "/health"); }
void Sidecar::shutdown() const { call(port_, "POST", "/shutdown"); }

void Sidecar::set_label(const std::string& key, const std::string& value) const {
  call(port_, "PUT", "/metadata/label", {{"key", key}, {"value", value}});
}

Counter Sidecar::rooms() const {
  const Json counter = call(port_, "GET", rooms_path);
  return {wide_number(counter, "count", max_count), wide_number(counter, "capacity", INT64_MAX)};
}

void Sidecar::change_rooms(std::int64_t difference) const {
  call(port_, "PATCH", rooms_path, {{"countDiff", std::to_string(difference)}});
}

}  // namespace seamless::server::agones
