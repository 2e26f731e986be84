#include "agones/sidecar.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/http/client.hpp>

#include "service/json.hpp"

namespace seamless::server::agones {
namespace {

constexpr const char* rooms_path = "/v1beta1/counters/rooms";
constexpr const char* seats_path = "/v1beta1/counters/seats";
constexpr const char* codes_path = "/v1beta1/lists/codes";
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

Counter read_counter(std::uint16_t port, const char* path) {
  const Json counter = call(port, "GET", path);
  return {wide_number(counter, "count", max_count), wide_number(counter, "capacity", INT64_MAX)};
}

/// With the first of these ports that it has.
std::string public_address(const Json& status, std::initializer_list<std::string> names) {
  const std::string host = status.value("address", "");
  for (const std::string& name : names) {
    for (const Json& entry : status.value("ports", Json::array())) {
      const int port = entry.value("port", 0);
      if (host.empty() || port == 0 || (name != "*" && entry.value("name", "") != name)) continue;
      const bool is_v6 = host.find(':') != std::string::npos;
      return is_v6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
    }
  }
  return "";
}

std::set<std::string> keys_of(const Json& object) {
  std::set<std::string> keys;
  for (const auto& item : object.items()) keys.insert(item.key());
  return keys;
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
  const Json whole = call(port_, "GET", "/gameserver");
  const Json status = whole.value("status", Json::object());
  const Json labels = whole.value("object_meta", Json::object()).value("labels", Json::object());
  return {.state = status.value("state", ""),
          .address = public_address(status, {"game", "*"}),
          // Agones makes two of a TCPUDP port, with one number.
          .web_address = public_address(status, {"web-tcp", "web"}),
          .is_outdated = labels.contains("outdated"),
          .is_accepting = labels.value("agones.dev/sdk-accepting", "") == "true",
          .counters = keys_of(status.value("counters", Json::object())),
          .lists = keys_of(status.value("lists", Json::object()))};
}

void Sidecar::ready() const { call(port_, "POST", "/ready"); }
void Sidecar::allocate() const { call(port_, "POST", "/allocate"); }
void Sidecar::health() const { call(port_, "POST", "/health"); }
void Sidecar::shutdown() const { call(port_, "POST", "/shutdown"); }

void Sidecar::set_accepting(bool accepting) const {
  call(port_, "PUT", "/metadata/label",
       {{"key", "accepting"}, {"value", accepting ? "true" : "false"}});
}

Counter Sidecar::rooms() const { return read_counter(port_, rooms_path); }

void Sidecar::change_rooms(std::int64_t difference) const {
  call(port_, "PATCH", rooms_path, {{"countDiff", std::to_string(difference)}});
}

void Sidecar::limit_rooms(std::int64_t capacity) const {
  call(port_, "PATCH", rooms_path, {{"capacity", std::to_string(capacity)}});
}

Counter Sidecar::seats() const { return read_counter(port_, seats_path); }

void Sidecar::set_seats(std::int64_t count) const {
  call(port_, "PATCH", seats_path, {{"count", std::to_string(count)}});
}

std::set<std::string> Sidecar::codes() const {
  return call(port_, "GET", codes_path).value("values", std::set<std::string>());
}

void Sidecar::add_code(const std::string& code) const {
  call(port_, "POST", fmt::format("{}:addValue", codes_path), {{"value", code}});
}

void Sidecar::remove_code(const std::string& code) const {
  call(port_, "POST", fmt::format("{}:removeValue", codes_path), {{"value", code}});
}

}  // namespace seamless::server::agones
