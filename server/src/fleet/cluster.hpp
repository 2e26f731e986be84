// All that the lobby asks of Kubernetes: it lists GameServers, and creates GameServerAllocations.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <seamless/http/url.hpp>

#include "service/json.hpp"

namespace seamless::server::fleet {

/// A GameServer of the fleet, as Agones last had it.
struct Pod {
  std::string name;
  http::Url admin;
  bool is_accepting = false;
  bool is_outdated = false;
  std::size_t rooms = 0;
  std::size_t room_capacity = 0;
  /// Free ones, in public rooms that have not started.
  std::size_t seats = 0;
  std::set<std::string> codes;
};

/// Any thread may call it. What fails throws std::exception.
class Cluster {
 public:
  /// `account` is a service account's folder: token, ca.crt and namespace.
  Cluster(http::Url api, std::filesystem::path account, std::string fleet);

  /// Those that may have rooms, or be given one.
  std::vector<Pod> pods() const;
  /// Counts a room for each code on one server, and lists the codes there. None if Agones found no
  /// server with the space, or another allocation was using it.
  std::optional<Pod> allocate(const std::vector<std::string>& codes) const;

 private:
  Json call(const std::string& group, const std::string& resource, const Json& body = {}) const;

  http::Url api_;
  std::filesystem::path account_;
  std::string fleet_;
  std::string namespace_;
};

}  // namespace seamless::server::fleet
