#include "handover/messages.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <nlohmann/json.hpp>

namespace seamless::server::handover {
namespace {

using Document = nlohmann::json;

constexpr int roster_version = 1;

/// Has `each(visit)`, which visits the name and the member pointer of every field that travels.
template <typename Struct>
struct Fields;

#define FIELD(name) visit(#name, &Struct::name)
#define FIELDS(Type, ...)                                \
  template <>                                            \
  struct Fields<Type> {                                  \
    using Struct = Type;                                 \
    static void each(const auto& visit) { __VA_ARGS__; } \
  }

// clang-format off
FIELDS(sim::Player, FIELD(id), FIELD(name), FIELD(account), FIELD(data));
FIELDS(sim::PlayerInput, FIELD(buttons), FIELD(stick_x), FIELD(stick_y), FIELD(aim),
       FIELD(view_lag));
FIELDS(sim::SettingChange, FIELD(key), FIELD(value));
FIELDS(protocol::RoomSetup, FIELD(levels), FIELD(size), FIELD(options), FIELD(settings),
       FIELD(is_public));
FIELDS(protocol::Destination, FIELD(server), FIELD(web));
FIELDS(protocol::Moved, FIELD(to), FIELD(move));
FIELDS(protocol::ReliableChannel::State, FIELD(oldest_in_flight), FIELD(in_flight), FIELD(unsent),
       FIELD(next_expected), FIELD(arrived), FIELD(unread));
FIELDS(Member, FIELD(player), FIELD(identity), FIELD(pass), FIELD(stream), FIELD(transport));
FIELDS(Hold, FIELD(place), FIELD(player), FIELD(pass));
FIELDS(Roster, FIELD(name), FIELD(is_named), FIELD(code), FIELD(game), FIELD(setup), FIELD(size),
       FIELD(rating), FIELD(ratings), FIELD(is_reserved), FIELD(members), FIELD(holds),
       FIELD(custody), FIELD(moved));
FIELDS(InputState, FIELD(inputs), FIELD(missed), FIELD(has_started));
FIELDS(SessionState, FIELD(stream_id), FIELD(datagram_bytes), FIELD(stream), FIELD(inputs),
       FIELD(own_events), FIELD(is_loading), FIELD(is_downloading), FIELD(silent_s));
FIELDS(RoomState, FIELD(tick), FIELD(hash), FIELD(stage_number), FIELD(sessions));
FIELDS(UsedTicket, FIELD(expires_unix_s), FIELD(digest));
FIELDS(Parcel, FIELD(move), FIELD(roster), FIELD(begins), FIELD(journal), FIELD(state));
FIELDS(Request, FIELD(parcels), FIELD(confirmed), FIELD(cancelled), FIELD(used_tickets));
FIELDS(Reply, FIELD(destination), FIELD(has_web), FIELD(refusals));
// clang-format on

#undef FIELDS
#undef FIELD

template <typename Value>
concept HasFields = requires {
  typename Fields<Value>::Struct;
};
template <typename Value>
concept Optional = requires(Value value) {
  value.has_value();
};
template <typename Value>
concept List = std::same_as<Value, std::vector<typename Value::value_type>>;
template <typename Value>
concept NumberedMap = std::integral<typename Value::key_type>;

template <typename Value>
Document to_document(const Value& value) {
  Document document;
  if constexpr (HasFields<Value>) {
    Fields<Value>::each(
        [&](const char* name, auto field) { document[name] = to_document(value.*field); });
  } else if constexpr (std::same_as<Value, protocol::Pass>) {
    document = value.secret();
  } else if constexpr (std::same_as<Value, protocol::Bytes>) {
    document = Document::binary(value);
  } else if constexpr (Optional<Value>) {
    if (value) document = to_document(*value);
  } else if constexpr (List<Value>) {
    for (const auto& item : value) document.push_back(to_document(item));
  } else if constexpr (NumberedMap<Value>) {
    for (const auto& [key, item] : value)
      document.push_back(Document::array({key, to_document(item)}));
  } else {
    document = value;
  }
  return document;
}

template <typename Value>
void from_document(const Document& document, Value& value) {
  if (document.is_null()) return;
  if constexpr (HasFields<Value>) {
    Fields<Value>::each([&](const char* name, auto field) {
      if (document.contains(name)) from_document(document.at(name), value.*field);
    });
  } else if constexpr (std::same_as<Value, protocol::Pass>) {
    value = protocol::Pass(document.get<protocol::Key>());
  } else if constexpr (std::same_as<Value, protocol::Bytes>) {
    value = document.get_binary();
  } else if constexpr (Optional<Value>) {
    from_document(document, value.emplace());
  } else if constexpr (List<Value>) {
    for (const Document& item : document) from_document(item, value.emplace_back());
  } else if constexpr (NumberedMap<Value>) {
    for (const Document& pair : document)
      from_document(pair.at(1), value[pair.at(0).get<std::uint64_t>()]);
  } else {
    if (document.is_number_float() && !std::floating_point<Value>) {
      throw std::runtime_error("a number is not whole");
    }
    document.get_to(value);
  }
}

void require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error(what + " is malformed");
}

/// A server takes these for granted.
void check(const Roster& roster) {
  require(protocol::is_valid_name(roster.name) && protocol::is_valid_name(roster.code) &&
              roster.size <= sim::max_players && roster.custody <= Custody::given_up,
          "a room");
  const auto check_player = [](const sim::Player& player) {
    require(protocol::is_valid_name(player.name) && protocol::is_valid_name(player.account) &&
                protocol::is_valid(player.data),
            "a player");
  };
  std::set<sim::PlayerId> seats;
  for (const Member& member : roster.members) {
    check_player(member.player);
    const bool is_in_place =
        member.player.id < roster.size && seats.insert(member.player.id).second;
    require((!member.has_seat() || is_in_place) && member.transport <= transports.back(), "a seat");
  }
  for (const Hold& hold : roster.holds) check_player(hold.player);
}

void check(const SessionState& session) {
  constexpr double a_day_s = 86'400;
  const protocol::ReliableChannel::State& stream = session.stream;
  constexpr std::size_t window = protocol::ReliableChannel::window_segments;
  const auto fits = [](const protocol::Bytes& data) {
    return data.size() <= protocol::max_content_bytes;
  };
  const auto is_in_window = [&](const auto& held) {
    return held.first - stream.next_expected < window;
  };
  require(session.datagram_bytes >= protocol::least_datagram_limit &&
              session.datagram_bytes <= protocol::max_datagram_bytes && session.silent_s >= 0 &&
              session.silent_s < a_day_s && stream.in_flight.size() <= window &&
              std::ranges::all_of(stream.in_flight, fits) &&
              std::ranges::all_of(stream.arrived, is_in_window),
          "a session");
}

template <typename Value>
Value read_as(const auto& parse) try {
  Value value;
  from_document(parse(), value);
  return value;
} catch (const Document::exception& error) {
  throw std::runtime_error(error.what());
}

}  // namespace

protocol::Bytes encode(const Request& request) { return Document::to_cbor(to_document(request)); }
protocol::Bytes encode(const Reply& reply) { return Document::to_cbor(to_document(reply)); }

std::string encode(const Roster& roster) {
  Document document = to_document(roster);
  document["version"] = roster_version;
  return document.dump(-1, ' ', false, Document::error_handler_t::replace);
}

Request read_request(protocol::ByteView bytes) {
  auto request = read_as<Request>([&] { return Document::from_cbor(bytes); });
  for (const Parcel& parcel : request.parcels) {
    check(parcel.roster);
    if (!parcel.state) continue;
    for (const SessionState& session : parcel.state->sessions) check(session);
  }
  return request;
}

Reply read_reply(protocol::ByteView bytes) {
  auto reply = read_as<Reply>([&] { return Document::from_cbor(bytes); });
  require(protocol::is_valid_name(reply.destination.server, protocol::max_destination_bytes) &&
              protocol::is_valid_name(reply.destination.web, protocol::max_destination_bytes),
          "the target's address");
  return reply;
}

Roster read_roster(const std::string& json) {
  auto roster = read_as<Roster>([&] {
    Document document = Document::parse(json);
    if (document.at("version") > roster_version)
      throw std::runtime_error("a newer release wrote it");
    return document;
  });
  check(roster);
  return roster;
}

}  // namespace seamless::server::handover
