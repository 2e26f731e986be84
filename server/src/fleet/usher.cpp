#include "fleet/usher.hpp"

#include <algorithm>

#include "core/gate/codes.hpp"
#include "lobby/requests.hpp"

namespace seamless::server::fleet {
namespace {

/// In an update, Agones may call every old server outdated before a new one is ready. These few
/// then open rooms with no allocation, so their codes reach Agones late.
std::vector<const Pod*> stand_ins(const std::vector<Pod>& pods) {
  constexpr std::size_t most = 4;
  std::vector<const Pod*> chosen;
  for (const Pod& pod : pods) {
    if (pod.is_outdated && chosen.size() < most) chosen.push_back(&pod);
  }
  return chosen;
}

}  // namespace

Json Usher::seat(PlayRequest request) {
  request.may_open = false;
  if (!request.code.empty()) return seat_by_code(std::move(request));
  if (!request.room.empty()) return seat_by_name(std::move(request));
  if (!request.is_private) {
    if (std::optional<Json> found = seat_in_waiting_room(request)) return std::move(*found);
  }
  return seat_in_new_room(std::move(request));
}

/// While a room moves, both servers list its code. If it slips between two calls, the second pass
/// finds it.
Json Usher::seat_by_code(PlayRequest request) {
  request.code = normal_code(request.code);
  bool is_certain = true;
  for (const bool is_second_pass : {false, true}) {
    if (!is_code(request.code)) break;
    const Census::Pods pods = is_second_pass ? census_.fresh() : census_.latest();
    if (!pods) throw unreachable();
    is_certain = true;
    const std::vector<const Pod*> unlisted =
        is_second_pass ? stand_ins(*pods) : std::vector<const Pod*>();
    for (const Pod& pod : *pods) {
      const bool lists_code = pod.codes.contains(request.code);
      if (!lists_code && std::ranges::count(unlisted, &pod) == 0) continue;
      const Answer answer = api_.play(pod, request);
      if (answer.is("overloaded")) {
        is_certain = is_certain && !lists_code;
      } else if (!answer.is("unknown_code")) {
        return answer.seat_or_throw();
      }
    }
  }
  throw is_certain ? lobby::error_for({protocol::Reason::unknown_code}) : unreachable();
}

Json Usher::seat_by_name(PlayRequest request) {
  const std::string name = request.room;
  request.room = name.substr(0, name.rfind('@'));
  const Census::Pods pods = census_.latest();
  for (const Pod& pod : *pods) {
    if (!request.room.empty() && name_in_fleet(request.room, pod) == name) {
      return api_.play(pod, request).seat_or_throw();
    }
  }
  throw lobby::error_for({protocol::Reason::unknown_room});
}

std::optional<Json> Usher::seat_in_waiting_room(const PlayRequest& request) {
  // The seats may be in another game or level, or among other ratings.
  constexpr std::size_t most_probes = 4;
  std::string filling;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = filling_.find({request.game, request.level});
    if (found != filling_.end()) filling = found->second;
  }
  const Census::Pods pods = census_.latest();
  std::vector<const Pod*> likely;
  for (const Pod& pod : *pods) {
    if (pod.seats >= request.party || (pod.name == filling && pod.is_accepting)) {
      likely.push_back(&pod);
    }
  }
  std::ranges::stable_sort(likely, std::greater{}, [&](const Pod* pod) {
    return std::pair(pod->name == filling, pod->seats);
  });
  likely.resize(std::min(likely.size(), most_probes));
  for (const Pod* pod : likely) {
    const Answer answer = api_.play(*pod, request);
    // In an update, a game or a level may be on the new servers only.
    if (answer.refusal) continue;
    note_quick_play(request, *pod, answer);
    return answer.seat;
  }
  return std::nullopt;
}

Json Usher::seat_in_new_room(PlayRequest request) {
  request.may_open = true;
  try {
    return ask_allocated_server(request).seat_or_throw();
  } catch (const ApiError& error) {
    if (error.code != "server_full") throw;
    const Census::Pods pods = census_.fresh();
    if (!pods) throw;
    for (const Pod* pod : stand_ins(*pods)) {
      const Answer answer = api_.play(*pod, request);
      if (!answer.is_unavailable()) return answer.seat_or_throw();
    }
    throw;
  }
}

Answer Usher::ask_allocated_server(PlayRequest request) {
  constexpr int attempts = 3;
  const double share = share_of_room(request);
  Answer answer;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    allocator_.lend(share, [&](const Place& place) {
      request.new_code = place.code;
      answer = api_.play(place.pod, request);
      if (answer.is_unavailable()) return Allocator::Use::server_refused;
      if (answer.refusal) return Allocator::Use::not_needed;
      note_quick_play(request, place.pod, answer);
      // The server prefers a room that another has just opened.
      return answer.seat["code"] == place.code ? Allocator::Use::opened
                                               : Allocator::Use::not_needed;
    });
    if (!answer.is_unavailable()) break;
  }
  return answer;
}

double Usher::share_of_room(const PlayRequest& request) {
  if (request.is_private) return 1;
  for (const Json& game : overview_.games()) {
    if (!request.game.empty() && game.at("name") != request.game) continue;
    return std::min(static_cast<double>(request.party) / game.at("room_size").get<double>(), 1.0);
  }
  return 1;
}

void Usher::note_quick_play(const PlayRequest& request, const Pod& pod, const Answer& answer) {
  if (answer.seat.value("private", true)) return;
  const std::scoped_lock lock(mutex_);
  filling_[{request.game, request.level}] = pod.name;
}

}  // namespace seamless::server::fleet
