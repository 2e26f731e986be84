#include "values/vector.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "sandbox/portable_math.hpp"

namespace seamless::lua {
namespace {

double length_of(Vector vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }
Vector scaled(Vector vector, double factor) { return {vector.x * factor, vector.y * factor}; }

double any_number(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER) refuse_value(lua, index, "a number");
  return lua_tonumber(lua, index);
}

double coordinate(lua_State* lua, int table, const char* name, int place) {
  if (lua_getfield(lua, table, name) == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_geti(lua, table, place);
  }
  const double number = within([&] { return name; }, [&] { return any_number(lua, -1); });
  lua_pop(lua, 1);
  return number;
}

template <Vector (*operation)(lua_State*)>
int giving_a_vector(lua_State* lua) {
  return guarded(lua, [](lua_State* inner) {
    push(inner, operation(inner));
    return 1;
  });
}

Vector from_numbers(lua_State* lua) { return {any_number(lua, 1), any_number(lua, 2)}; }

template <int sign>
Vector sum(lua_State* lua) {
  const Vector one = read<Vector>(lua, 1);
  const Vector other = read<Vector>(lua, 2);
  return {one.x + sign * other.x, one.y + sign * other.y};
}

Vector product(lua_State* lua) {
  const int vector = lua_type(lua, 1) == LUA_TNUMBER ? 2 : 1;
  const double factor = any_number(lua, 3 - vector);
  return scaled(read<Vector>(lua, vector), factor);
}

Vector quotient(lua_State* lua) {
  const Vector vector = read<Vector>(lua, 1);
  const double divisor = any_number(lua, 2);
  return {vector.x / divisor, vector.y / divisor};
}

Vector opposite(lua_State* lua) { return scaled(read<Vector>(lua, 1), -1); }

int are_equal(lua_State* lua) {
  const Vector* one = record_at<Vector>(lua, 1);
  const Vector* other = record_at<Vector>(lua, 2);
  push(lua, one != nullptr && other != nullptr && one->x == other->x && one->y == other->y);
  return 1;
}

}  // namespace

template <>
const RecordType Record<Vector>::type{
    "Vector",
    {property<&Vector::x>("x"), property<&Vector::y>("y"),
     method<4>("length", [](Vector self) { return length_of(self); }),
     method<4>("unit",
               [](Vector self) {
                 const double length = length_of(self);
                 return length > 0 ? Vector{self.x / length, self.y / length} : Vector{};
               }),
     method<4>("dot",
               [](Vector self, Vector other) { return self.x * other.x + self.y * other.y; }),
     method("angle", [](Vector self) { return portable::atan2(self.y, self.x); }),
     method("rotated",
            [](Vector self, double angle) {
              const double cosine = portable::cos(angle);
              const double sine = portable::sin(angle);
              return Vector{self.x * cosine - self.y * sine, self.x * sine + self.y * cosine};
            })},
    "make a new one, as in vec(old.x, 5)"};

Vector Convert<Vector>::read(lua_State* lua, int index) {
  if (const Vector* vector = record_at<Vector>(lua, index)) return *vector;
  if (!lua_istable(lua, index)) refuse_value(lua, index, "a vector");
  index = lua_absindex(lua, index);
  return {coordinate(lua, index, "x", 1), coordinate(lua, index, "y", 2)};
}

sim::Vec2 Convert<sim::Vec2>::read(lua_State* lua, int index) {
  constexpr double most = 1e30;
  const Vector vector = lua::read<Vector>(lua, index);
  if (!(std::abs(vector.x) <= most && std::abs(vector.y) <= most)) {
    throw std::invalid_argument("expected a finite vector, not " + to_text(vector));
  }
  return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

void Convert<sim::Vec2>::push(lua_State* lua, sim::Vec2 vector) {
  push_record(lua, Vector{vector.x, vector.y});
}

std::string to_text(Vector vector) {
  const auto plain = [](double number) { return std::isnan(number) ? NAN : number + 0.0; };
  return fmt::format("({:.6g}, {:.6g})", plain(vector.x), plain(vector.y));
}

void add_vector_operators(lua_State* lua) {
  constexpr auto operators = std::to_array<luaL_Reg>({{"__add", giving_a_vector<sum<1>>},
                                                      {"__sub", giving_a_vector<sum<-1>>},
                                                      {"__mul", giving_a_vector<product>},
                                                      {"__div", giving_a_vector<quotient>},
                                                      {"__unm", giving_a_vector<opposite>},
                                                      {"__eq", are_equal},
                                                      {nullptr, nullptr}});
  luaL_setfuncs(lua, operators.data(), 0);
}

void open_vectors(lua_State* lua) { lua_register(lua, "vec", giving_a_vector<from_numbers>); }

}  // namespace seamless::lua
