#include "values/things.hpp"

#include <algorithm>
#include <variant>

namespace seamless::lua {

/// Its name, its account and its data are its user values.
struct SeatedPlayer {
  sim::PlayerId id = sim::no_body;
  bool is_bot = false;
};
template <>
const RecordType Record<SeatedPlayer>::type;
template <>
struct Convert<SeatedPlayer> : Record<SeatedPlayer> {};

namespace {

constexpr lua_Integer ids_in_a_generation = 0x10000;

/// The address of each is the registry's key for the record of the player in that seat.
constexpr std::array<char, sim::max_players> seat_keys{};

template <int place>
Member user_value(std::string_view name) {
  return {name, [](lua_State* lua) {
            lua_getiuservalue(lua, 1, place);
            return 1;
          }};
}

template <sim::BodyFlags flag>
Member body_flag(std::string_view name) {
  return property(name, [](const sim::Body& self) { return self.has(flag); });
}

/// It lasts while the record does.
std::string_view text_of_user_value(lua_State* lua, int index, int place) {
  lua_getiuservalue(lua, index, place);
  const std::string_view text = text_at(lua, -1);
  lua_pop(lua, 1);
  return text;
}

/// Each key and value ends with a zero, which neither can hold.
std::string packed(const sim::PlayerData& data) {
  std::string text;
  for (const auto& [key, value] : data) text.append(key).append(1, '\0').append(value) += '\0';
  return text;
}

int push_player_data(lua_State* lua) {
  std::string_view rest = text_of_user_value(lua, 1, 3);
  const auto push_next = [&] {
    const std::string_view text = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    push(lua, text);
  };
  lua_newtable(lua);
  while (!rest.empty()) {
    push_next();
    push_next();
    lua_rawset(lua, -3);
  }
  return 1;
}

}  // namespace

template <>
const RecordType Record<sim::Body>::type{
    "Body",
    {property<&sim::Body::id>("id"),
     property<&sim::Body::position>("position"),
     property<&sim::Body::velocity>("velocity"),
     user_value<1>("class"),
     property<&sim::Body::size>("size"),
     property<&sim::Body::angle>("angle"),
     property<&sim::Body::spin>("spin"),
     property<&sim::Body::owner>("owner"),
     property<&sim::Body::tag>("tag"),
     property<&sim::Body::shape>("shape"),
     property<&sim::Body::motion>("motion"),
     property("thing_id", [](const sim::Body& self) { return self.thing_id(); }),
     property("is_player", [](const sim::Body& self) { return self.is_player(); }),
     property("facing",
              [](const sim::Body& self) { return self.has(sim::body_flag::facing_left) ? -1 : 1; }),
     body_flag<sim::body_flag::grounded>("grounded"),
     body_flag<sim::body_flag::facing_left>("facing_left"),
     body_flag<sim::body_flag::dashing>("dashing"),
     body_flag<sim::body_flag::wall_sliding>("wall_sliding"),
     body_flag<sim::body_flag::climbing>("climbing"),
     body_flag<sim::body_flag::frozen>("frozen"),
     body_flag<sim::body_flag::passing_through>("passing_through"),
     body_flag<sim::body_flag::steering>("steering")},
    "it is a copy. Use room:teleport, room:set_velocity or room:set_field"};

template <>
const RecordType Record<SeatedPlayer>::type{
    "Player",
    {property<&SeatedPlayer::id>("id"),
     user_value<1>("name"),
     user_value<2>("account"),
     property<&SeatedPlayer::is_bot>("is_bot"),
     {"data", push_player_data}},
    "keep that in a table of your own, or declare a field and use room:set_field"};

template <>
const RecordType Record<sim::CastHit>::type{
    "Hit",
    {property<&sim::CastHit::body>("body"), property<&sim::CastHit::point>("point"),
     property<&sim::CastHit::normal>("normal"), property<&sim::CastHit::fraction>("fraction")}};

template <>
const RecordType Record<sim::ThingContact>::type{
    "Contact",
    {property<&sim::ThingContact::thing>("thing"), property<&sim::ThingContact::other>("other"),
     property<&sim::ThingContact::point>("point"), property<&sim::ThingContact::normal>("normal"),
     property<&sim::ThingContact::impulse>("impulse")}};

template <>
const RecordType Record<sim::DeviceState>::type{
    "DeviceState",
    {property<&sim::DeviceState::active>("active"),
     property<&sim::DeviceState::changes_at>("changes_at"),
     property<&sim::DeviceState::changed_at>("changed_at"), property<&sim::DeviceState::by>("by")},
    "use room:set_active"};

sim::BodyId Convert<sim::BodyId>::read(lua_State* lua, int index) {
  if (lua_isnil(lua, index)) return sim::no_body;
  if (const auto* player = record_at<SeatedPlayer>(lua, index)) return player->id;
  if (const auto* body = record_at<sim::Body>(lua, index)) return body->id;
  if (lua_type(lua, index) != LUA_TNUMBER) refuse_value(lua, index, "an id, a player or a body");
  return static_cast<sim::BodyId>(read_integer(lua, index, 0, sim::no_body));
}

void Convert<sim::BodyId>::push(lua_State* lua, sim::BodyId id) {
  id != sim::no_body ? lua_pushinteger(lua, id) : lua_pushnil(lua);
}

sim::ThingId Convert<sim::ThingId>::read(lua_State* lua, int index) {
  if (lua_isnil(lua, index)) return {};
  if (const auto* body = record_at<sim::Body>(lua, index)) return body->thing_id();
  const lua_Integer number = lua_isinteger(lua, index) != 0 ? lua_tointeger(lua, index) : 0;
  if (number < ids_in_a_generation) refuse_value(lua, index, "a body or its thing_id");
  return {static_cast<sim::BodyId>(number),
          static_cast<std::uint16_t>(number / ids_in_a_generation - 1)};
}

void Convert<sim::ThingId>::push(lua_State* lua, sim::ThingId id) {
  if (id.body == sim::no_body) return lua_pushnil(lua);
  lua_pushinteger(lua, (id.generation + 1) * ids_in_a_generation + id.body);
}

sim::Player Convert<sim::Player>::read(lua_State* lua, int index) {
  const SeatedPlayer player = lua::read<SeatedPlayer>(lua, index);
  return {player.id, std::string(text_of_user_value(lua, index, 1)),
          std::string(text_of_user_value(lua, index, 2)), player.is_bot};
}

void Convert<sim::Player>::push(lua_State* lua, const sim::Player& player) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &seat_keys.at(player.id)) == LUA_TUSERDATA) return;
  lua_pop(lua, 1);
  push_newcomer(lua, player);
}

void push_newcomer(lua_State* lua, const sim::Player& player) {
  push_record(lua, SeatedPlayer{player.id, player.is_bot}, player.name, player.account,
              packed(player.data));
}

void remember_player(lua_State* lua, const sim::Player& player) {
  forget_player(lua, player.id);
  push(lua, player);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &seat_keys.at(player.id));
}

void forget_player(lua_State* lua, sim::PlayerId id) {
  lua_pushboolean(lua, 0);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &seat_keys.at(id));
}

void Convert<sim::FieldValue>::push(lua_State* lua, const sim::FieldValue& value) {
  std::visit([&](const auto& each) { lua::push(lua, each); }, value);
}

sim::FieldValue read_field(lua_State* lua, int index, const sim::ThingClass& kind,
                           std::string_view name) {
  const auto field = std::ranges::find(kind.fields, name, &sim::FieldSpec::name);
  if (field == kind.fields.end()) return false;
  return within([&] { return "the field '" + field->name + "'"; },
                [&]() -> sim::FieldValue {
                  switch (field->type) {
                    case sim::FieldType::flag:
                      return read<bool>(lua, index);
                    case sim::FieldType::integer:
                      return read<std::int64_t>(lua, index);
                    case sim::FieldType::number:
                      return read<double>(lua, index);
                    case sim::FieldType::text:
                      return read<std::string>(lua, index);
                    case sim::FieldType::reference:
                      break;
                  }
                  return read<sim::ThingId>(lua, index);
                });
}

}  // namespace seamless::lua
