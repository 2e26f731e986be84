#include "fleet/overview.hpp"

#include <algorithm>
#include <utility>

#include <seamless/protocol/ticket.hpp>

namespace seamless::server::fleet {
namespace {

constexpr std::size_t most_servers_asked = 8;
constexpr std::size_t most_rooms_listed = 100;

/// The first few by `key`.
template <typename Key>
std::vector<const Pod*> foremost(const std::vector<Pod>& pods, const Key& key) {
  std::vector<const Pod*> chosen;
  chosen.reserve(pods.size());
  for (const Pod& pod : pods) chosen.push_back(&pod);
  std::ranges::stable_sort(chosen, std::greater{}, [&](const Pod* pod) { return key(*pod); });
  chosen.resize(std::min(chosen.size(), most_servers_asked));
  return chosen;
}

}  // namespace

Json Overview::Cached::get(const std::function<Json()>& fetch) {
  std::unique_lock lock(mutex_);
  std::unique_lock fetching(fetching_, std::try_to_lock);
  if (!fetching && !value_.is_null()) return value_;
  lock.unlock();
  if (!fetching) fetching.lock();
  if (protocol::Time::clock::now() < expires_) return value_;
  Json fetched = fetch();
  expires_ = protocol::Time::clock::now() + std::chrono::seconds(1);
  lock.lock();
  if (!fetched.is_null()) value_ = std::move(fetched);
  return value_;
}

Json Overview::games() {
  Json games = games_.get([this] { return fetch_games(); });
  if (games.is_null()) throw unreachable();
  return games;
}

Json Overview::rooms(const std::string& game) {
  Json listed = Json::array();
  for (Json& room : rooms_.get([this] { return fetch_rooms(); })) {
    const bool is_wanted = game.empty() || room["game"] == game;
    if (is_wanted && listed.size() < most_rooms_listed) listed.push_back(std::move(room));
  }
  return {{"version", 1}, {"rooms", std::move(listed)}};
}

Json Overview::fetch_games() const {
  const Census::Pods pods = census_.latest();
  for (const Pod* pod : foremost(*pods, [](const Pod& each) { return each.is_accepting; })) {
    if (const auto details = api_.get(*pod, "v1/connect")) return details->at("games");
  }
  return nullptr;
}

Json Overview::fetch_rooms() const {
  const Census::Pods pods = census_.latest();
  std::vector<Json> rooms;
  const auto promise = [](const Pod& pod) { return std::pair(pod.seats, pod.rooms); };
  for (const Pod* pod : foremost(*pods, promise)) {
    const std::optional<Json> all = pod->rooms > 0 ? api_.get(*pod, "v1/rooms") : std::nullopt;
    if (!all) continue;
    for (const Json& room : all->at("rooms")) {
      const std::string name = name_in_fleet(room.at("name"), *pod);
      if (room.at("listed") != true || !protocol::is_valid_name(name)) continue;
      rooms.push_back({{"room", name},
                       {"game", room.at("game")},
                       {"level", room.at("level")},
                       {"players", room.at("players").get<int>() + room.at("held").get<int>()},
                       {"size", room.at("capacity")},
                       {"started", room.at("started")},
                       {"locked", room.at("locked")}});
    }
  }
  std::ranges::stable_sort(rooms, {}, [](const Json& room) {
    return std::pair(room["locked"] == true || room["players"] >= room["size"],
                     room["started"] == true);
  });
  return rooms;
}

}  // namespace seamless::server::fleet
