#include "fleet/cluster.hpp"

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/http/client.hpp>

namespace seamless::server::fleet {
namespace {

constexpr const char* fleet_label = "agones.dev/fleet";
constexpr const char* accepting_label = "agones.dev/sdk-accepting";

/// Kubernetes leaves out what is empty, or writes null.
template <typename Value>
Value value_at(const Json& json, const char* path, Value otherwise) {
  const Json::json_pointer pointer(path);
  return json.contains(pointer) && !json[pointer].is_null() ? json[pointer].get<Value>()
                                                            : otherwise;
}

/// None until the pod has an address.
std::optional<http::Url> admin_url(const Json& status) {
  std::string host;
  for (const Json& entry : value_at(status, "/addresses", Json::array())) {
    if (host.empty() && entry.value("type", "") == "PodIP") host = entry.at("address");
  }
  if (host.empty()) return std::nullopt;
  if (host.find(':') != std::string::npos) host = '[' + host + ']';
  for (const Json& entry : value_at(status, "/ports", Json::array())) {
    if (entry.value("name", "") != "admin") continue;
    return http::parse_url(fmt::format("http://{}:{}", host, entry.value("port", 0)));
  }
  return std::nullopt;
}

/// A GameServer's status and an allocation's have these in common.
std::optional<Pod> read_pod(const std::string& name, const Json& status, bool is_accepting) {
  const std::optional<http::Url> admin = admin_url(status);
  if (!admin) return std::nullopt;
  return Pod{.name = name,
             .admin = *admin,
             .is_accepting = is_accepting,
             .rooms = value_at<std::size_t>(status, "/counters/rooms/count", 0),
             .room_capacity = value_at<std::size_t>(status, "/counters/rooms/capacity", 0),
             .seats = value_at<std::size_t>(status, "/counters/seats/count", 0),
             .codes = value_at(status, "/lists/codes/values", std::set<std::string>())};
}

/// As docker/agones/allocation.yaml, with the codes.
Json allocation_of(const std::string& fleet, const std::vector<std::string>& codes) {
  const auto selector = [&](const char* state) {
    return Json{{"gameServerState", state},
                {"matchLabels", {{fleet_label, fleet}, {accepting_label, "true"}}},
                {"counters", {{"rooms", {{"minAvailable", codes.size()}}}}},
                {"lists", {{"codes", {{"minAvailable", codes.size()}}}}}};
  };
  const Json fullest_first{{"type", "Counter"}, {"key", "rooms"}, {"order", "Ascending"}};
  return {{"apiVersion", "allocation.agones.dev/v1"},
          {"kind", "GameServerAllocation"},
          {"spec",
           {{"scheduling", "Packed"},
            {"priorities", Json::array({fullest_first})},
            {"selectors", Json::array({selector("Allocated"), selector("Ready")})},
            {"counters", {{"rooms", {{"action", "Increment"}, {"amount", codes.size()}}}}},
            {"lists", {{"codes", {{"addValues", codes}}}}}}}};
}

}  // namespace

Cluster::Cluster(http::Url api, std::filesystem::path account, std::string fleet)
    : api_(std::move(api)),
      account_(std::move(account)),
      fleet_(std::move(fleet)),
      namespace_(cli::read_secret_file(account_ / "namespace")) {}

std::vector<Pod> Cluster::pods() const {
  const std::string selector = http::percent_encoded(fmt::format("{}={}", fleet_label, fleet_));
  const Json list = call("agones.dev", "gameservers?labelSelector=" + selector);
  std::vector<Pod> pods;
  for (const Json& item : list.at("items")) {
    const auto state = value_at<std::string>(item, "/status/state", "");
    if (state != "Ready" && state != "Allocated") continue;
    const Json& metadata = item.at("metadata");
    const bool is_accepting = metadata.at("labels").value(accepting_label, "") == "true" &&
                              !metadata.contains("deletionTimestamp");
    if (auto pod = read_pod(metadata.at("name"), item.at("status"), is_accepting)) {
      pod->is_outdated = metadata.at("labels").contains("outdated");
      pods.push_back(std::move(*pod));
    }
  }
  return pods;
}

std::optional<Pod> Cluster::allocate(const std::vector<std::string>& codes) const {
  const Json status =
      call("allocation.agones.dev", "gameserverallocations", allocation_of(fleet_, codes))
          .at("status");
  if (status.at("state") != "Allocated") return std::nullopt;
  const std::string name = status.at("gameServerName");
  if (std::optional<Pod> pod = read_pod(name, status, true)) return pod;
  throw std::runtime_error(name + " has no pod address, or no port called admin: see fleet.yaml");
}

Json Cluster::call(const std::string& group, const std::string& resource, const Json& body) const {
  const std::string path = fmt::format("apis/{}/v1/namespaces/{}/{}", group, namespace_, resource);
  const http::Reply reply = http::call({.url = api_ / path,
                                        .method = body.is_null() ? "GET" : "POST",
                                        .body = body.is_null() ? "" : to_text(body),
                                        // Kubernetes replaces it every hour or so.
                                        .bearer_token = cli::read_secret_file(account_ / "token"),
                                        .timeout = std::chrono::seconds(5),
                                        .headers = {{"accept", "application/json"}},
                                        .max_reply_bytes = std::size_t{64} << 20U,
                                        .authorities = account_ / "ca.crt"});
  Json answer = Json::parse(reply.body, nullptr, false);
  if (reply.status / 100 == 2 && answer.is_object()) return answer;
  throw std::runtime_error(
      fmt::format("Kubernetes at {}: {:.300}", api_.origin(),
                  answer.is_object() ? answer.value("message", reply.body) : reply.body));
}

}  // namespace seamless::server::fleet
