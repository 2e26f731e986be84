// The C names are the same numbers, so nothing is translated. Each list only grows at its end.
#include <cstddef>

#include "handle.hpp"

namespace seamless::c_api {

static_assert(SEAMLESS_BUTTON_DASH == sim::button::dash);
static_assert(SEAMLESS_BODY_STEERING == sim::body_flag::steering);
static_assert(SEAMLESS_MAX_PLAYERS == sim::max_players && SEAMLESS_NO_BODY == sim::no_body);
static_assert(SEAMLESS_CLASS_CRATE == sim::crate_class);
static_assert(SEAMLESS_CLASS_PLAYER == sim::player_class);
static_assert(SEAMLESS_STATUS_CLOSED == number_of(client::Status::closed));
static_assert(SEAMLESS_SHAPE_POLYGON == number_of(sim::ShapeKind::polygon));
static_assert(SEAMLESS_MOTION_TIMED == number_of(sim::Motion::timed));
static_assert(SEAMLESS_ROLE_TELEPORT == number_of(sim::Role::teleport));
static_assert(SEAMLESS_ROLE_DECORATION == number_of(sim::Role::decoration));
static_assert(SEAMLESS_ROLE_TETHER == number_of(sim::Role::tether));
static_assert(SEAMLESS_OBJECT_POLYLINE == number_of(sim::ObjectShape::polyline));
static_assert(SEAMLESS_VALUE_THING == number_of(sim::FieldType::reference));
static_assert(SEAMLESS_SEEN_BY_NOBODY == number_of(sim::SeenBy::nobody));
static_assert(SEAMLESS_NOTICE_TAKEN_BACK == number_of(client::Notice::Kind::taken_back));
static_assert(SEAMLESS_EVENT_EMITTED == number_of(sim::EventType::emitted));
static_assert(sizeof(seamless_shape::x) == sim::Polygon::max_vertices * sizeof(float));

// A field that a later release put in padding at the end would be read from an older caller.
static_assert(sizeof(seamless_input) == offsetof(seamless_input, aim) + sizeof(float));

}  // namespace seamless::c_api
