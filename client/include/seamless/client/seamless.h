/* The Seamless client for C, and for any language that can call C. docs/client.md is the guide.
 *
 * Every struct starts with `struct_size`, which the caller sets, and later releases only add
 * fields at the end: SEAMLESS_INIT does it. Zero is the default of every option. Strings are UTF-8
 * and end with a zero. What a pointer from the library points to lasts until the next call that
 * takes the same client without const. No call waits for the network or lets an exception out, and
 * a null client is one that has closed. Use each client from one thread at a time.
 *
 * Units are metres and seconds, with y up. Angles are radians, counter-clockwise. */
#ifndef SEAMLESS_CLIENT_SEAMLESS_H
#define SEAMLESS_CLIENT_SEAMLESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
/* NOLINTBEGIN(readability-identifier-naming) */

/* As in: seamless_body body = SEAMLESS_INIT(seamless_body); */
#define SEAMLESS_INIT(type) \
  { .struct_size = sizeof(type) }

typedef struct seamless_client seamless_client;
typedef struct seamless_room_list seamless_room_list;

enum {
  SEAMLESS_BUTTON_LEFT = 1,
  SEAMLESS_BUTTON_RIGHT = 2,
  SEAMLESS_BUTTON_UP = 4,
  SEAMLESS_BUTTON_DOWN = 8,
  SEAMLESS_BUTTON_JUMP = 16,
  SEAMLESS_BUTTON_DASH = 32,
  /* From here on they are the game's own. */
  SEAMLESS_BUTTON_A = 64,
  SEAMLESS_BUTTON_B = 128
};

enum {
  SEAMLESS_STATUS_CONNECTING,
  SEAMLESS_STATUS_LOADING,
  SEAMLESS_STATUS_PLAYING,
  SEAMLESS_STATUS_INTERRUPTED,
  SEAMLESS_STATUS_CLOSED
};

/* Bodies with ids below the first are players. The second is a spectator's id. */
enum { SEAMLESS_MAX_PLAYERS = 64, SEAMLESS_NO_BODY = 0xFFFF };

/* Stands where an index of seamless_object_at is wanted, and there is none. */
enum { SEAMLESS_NO_OBJECT = 0x7FFFFFFF };

enum { SEAMLESS_CLASS_CRATE, SEAMLESS_CLASS_PLAYER };

enum {
  SEAMLESS_SHAPE_BOX,
  SEAMLESS_SHAPE_CIRCLE, /* its diameter is the width */
  SEAMLESS_SHAPE_POLYGON /* its class has the corners */
};

enum {
  SEAMLESS_MOTION_FREE,       /* by Box2D */
  SEAMLESS_MOTION_CONTROLLED, /* by buttons: a player or a walker */
  SEAMLESS_MOTION_FIXED,
  SEAMLESS_MOTION_TIMED /* by its velocity and spin, whatever is in the way */
};

enum {
  SEAMLESS_BODY_GROUNDED = 1,
  SEAMLESS_BODY_FACING_LEFT = 2,
  SEAMLESS_BODY_DASHING = 4,
  SEAMLESS_BODY_WALL_SLIDING = 8,
  SEAMLESS_BODY_CLIMBING = 16,
  SEAMLESS_BODY_FROZEN = 32,
  SEAMLESS_BODY_PASSING_THROUGH = 64,
  SEAMLESS_BODY_STEERING = 128
};

enum {
  SEAMLESS_ROLE_SOLID,
  SEAMLESS_ROLE_ONE_WAY,
  SEAMLESS_ROLE_ICE,
  SEAMLESS_ROLE_BOUNCE,
  SEAMLESS_ROLE_CONVEYOR,
  SEAMLESS_ROLE_LADDER,
  SEAMLESS_ROLE_HAZARD,
  SEAMLESS_ROLE_CHECKPOINT,
  SEAMLESS_ROLE_GOAL,
  SEAMLESS_ROLE_TELEPORT,
  SEAMLESS_ROLE_DECORATION = 13,
  SEAMLESS_ROLE_PICKUP,
  SEAMLESS_ROLE_SWITCH,
  SEAMLESS_ROLE_GATE,
  SEAMLESS_ROLE_CRUMBLE,
  SEAMLESS_ROLE_BREAKABLE,
  SEAMLESS_ROLE_WIND,
  SEAMLESS_ROLE_BALL,
  SEAMLESS_ROLE_FREE_BODY,
  SEAMLESS_ROLE_HINGE,
  SEAMLESS_ROLE_TETHER
};

enum {
  SEAMLESS_OBJECT_RECTANGLE,
  SEAMLESS_OBJECT_ELLIPSE,
  SEAMLESS_OBJECT_POINT,
  SEAMLESS_OBJECT_POLYGON,
  SEAMLESS_OBJECT_POLYLINE
};

/* The diagonal flip, which swaps the image's x and y, comes first. */
enum { SEAMLESS_FLIP_X = 1, SEAMLESS_FLIP_Y = 2, SEAMLESS_FLIP_DIAGONAL = 4 };

/* A field is one of the first five. A property is any but a thing. */
enum {
  SEAMLESS_VALUE_FLAG,    /* integer and number, 0 or 1 */
  SEAMLESS_VALUE_INTEGER, /* integer and number */
  SEAMLESS_VALUE_NUMBER,  /* number */
  SEAMLESS_VALUE_TEXT,    /* text and text_size */
  SEAMLESS_VALUE_THING,   /* body and generation */
  SEAMLESS_VALUE_OBJECT,  /* object */
  SEAMLESS_VALUE_POINT    /* x and y */
};

enum { SEAMLESS_SEEN_BY_EVERYONE, SEAMLESS_SEEN_BY_OWNER, SEAMLESS_SEEN_BY_NOBODY };

enum {
  SEAMLESS_NOTICE_JOINED,    /* body, and the player's name in text */
  SEAMLESS_NOTICE_LEFT,      /* the same */
  SEAMLESS_NOTICE_STAGE,     /* a new world, on the level named in text; new_match */
  SEAMLESS_NOTICE_EVENT,     /* event, tick, body, subject, x, y and label */
  SEAMLESS_NOTICE_MESSAGE,   /* the rules' bytes in text */
  SEAMLESS_NOTICE_PUBLISHED, /* key and text */
  SEAMLESS_NOTICE_RESULT,    /* the summary in text; see seamless_standing_at */
  SEAMLESS_NOTICE_DRAINING,  /* the server stops after this match, in `seconds` at the latest */
  SEAMLESS_NOTICE_TAKEN_BACK /* an earlier event, given again, was predicted and did not happen */
};

enum {
  SEAMLESS_EVENT_JUMP,
  SEAMLESS_EVENT_DASH,
  SEAMLESS_EVENT_BOUNCE,
  SEAMLESS_EVENT_EJECTED,
  SEAMLESS_EVENT_CRUSHED,
  SEAMLESS_EVENT_DIED,
  SEAMLESS_EVENT_RESPAWN,
  SEAMLESS_EVENT_CHECKPOINT,
  SEAMLESS_EVENT_FINISH,
  SEAMLESS_EVENT_TELEPORTED,
  SEAMLESS_EVENT_TOUCHED, /* subject is the other player */
  /* The subject of these four is an index of seamless_device_at. */
  SEAMLESS_EVENT_PICKUP,
  SEAMLESS_EVENT_SWITCHED,
  SEAMLESS_EVENT_CRUMBLED,
  SEAMLESS_EVENT_BROKEN,
  SEAMLESS_EVENT_EMITTED /* by rules or abilities, with their own label and subject */
};

typedef struct seamless_options {
  size_t struct_size;
  const char* server; /* "host", "host:port" or "[IPv6]:port"; 127.0.0.1:7777 by default */
  const char* ticket; /* none for an open server */
  const char* name;
  const char* room;
  const char* level;
  const char* cache_folder;
  uint32_t spectate; /* watch without a seat */
  double connect_timeout_s;
  /* Make the link worse than it is, to try a game on it. */
  double added_round_trip_ms;
  double added_jitter_ms;
  double added_loss_percent;
  const char* game; /* one of those that the server offers; its default if none */

  /* Such as "https://play.example.com": it finds a room, in place of `server` and `ticket`. With
   * no `code`, `room` or `private_room`, that is quick play. The rest are for the lobby only. */
  const char* lobby;
  const char* token; /* from the studio's accounts; none for a guest */
  const char* code;  /* of a room to join, as the player typed it */
  double rating;     /* a guest's, to meet near ones; 0 is none */
  uint32_t party;    /* seats to hold together, this one included; the others join by the code */
  uint32_t private_room;     /* make a room that only its code finds, with this set-up if any: */
  const char* room_levels;   /* a name on each line */
  const char* room_options;  /* KEY=VALUE on each line, for the rules */
  const char* room_settings; /* the same, for the simulation */
  uint64_t room_size;
} seamless_options;

/* All that the player holds. What the game does not use counts as zero: see seamless_state. */
typedef struct seamless_input {
  size_t struct_size;
  uint32_t buttons;       /* up to 16 */
  float stick_x, stick_y; /* from -1 to 1; sideways, it steers in place of left and right */
  float aim;              /* an angle, from the right */
} seamless_input;

typedef struct seamless_state {
  size_t struct_size;
  uint32_t status;
  uint32_t player; /* the local one */
  const char* room;
  const char* mode;
  const char* level; /* empty until it has arrived */
  double level_progress;
  float level_width, level_height;
  double tick; /* the moment to draw */
  uint32_t tick_rate;
  /* Once closed: whether reconnecting may work later, a code, and a sentence for the player. */
  uint32_t error_is_temporary;
  const char* error_code;
  const char* error_text;
  float pixels_per_metre; /* of the level's art */
  /* What the game uses of a seamless_input. */
  uint32_t button_count;
  uint32_t uses_stick;
  uint32_t uses_aim;
  const char* code; /* for friends to join this room by; empty until a lobby has given it */
} seamless_state;

typedef struct seamless_body {
  size_t struct_size;
  uint32_t id;
  uint32_t flags;
  float x, y; /* the centre */
  float velocity_x, velocity_y;
  float width, height;
  float angle;
  uint32_t tag;
  uint32_t generation; /* tells it from earlier bodies with its id */
  uint32_t class_id;   /* an index of seamless_class_at */
  uint32_t shape;
  uint32_t motion;
  float spin;      /* in radians a second */
  uint32_t owner;  /* a player, or SEAMLESS_NO_BODY */
  uint32_t object; /* what it was drawn as or stands for */
  uint32_t warps;  /* changes at each teleport or respawn */
} seamless_body;

/* What all things of one kind share. */
typedef struct seamless_class {
  size_t struct_size;
  const char* name;
  uint32_t field_count;
  uint32_t shape;
  uint32_t motion;
  uint32_t sensor; /* other things pass through it */
  float width, height;
  float gravity_scale;
  /* Of a polygon: its corners round the body's centre, before it is turned. */
  uint32_t point_count;
  float x[8];
  float y[8];
} seamless_class;

/* A field as its class declares it. */
typedef struct seamless_field {
  size_t struct_size;
  const char* name;
  uint32_t type;
  uint32_t seen_by;
  double min, max;
  double precision;
  double initial;
} seamless_field;

/* Of a field or a property. Its type says which members hold it. */
typedef struct seamless_value {
  size_t struct_size;
  const char* name; /* of a property; empty for a field */
  const char* text;
  size_t text_size;
  int64_t integer;
  double number;
  uint32_t type;
  uint32_t body;
  uint32_t generation;
  uint32_t object;
  float x, y;
} seamless_value;

/* A convex part of the level, wound counter-clockwise. */
typedef struct seamless_shape {
  size_t struct_size;
  uint32_t role;
  uint32_t moving; /* part of a platform or a moving hazard: read it again each frame */
  float speed;     /* of a bounce or a conveyor */
  uint32_t point_count;
  float x[8];
  float y[8];
  uint32_t id;     /* of its platform, moving hazard or device, or SEAMLESS_NO_BODY */
  uint32_t object; /* what it was drawn as */
  /* For art that moves with it: turn a point of the map about the origin, then add the offset. */
  float angle;
  float offset_x, offset_y;
  float spin; /* in radians a second */
} seamless_shape;

/* A part of the level that is active or not as play goes on, as it stands for the local player. */
typedef struct seamless_device {
  size_t struct_size;
  const char* kind; /* what a pickup counts as, or what a switch needs */
  /* The ticks at which `active` will next change and last did. Each is -1 if it is not known. */
  double changes_at;
  double changed_at;
  uint32_t active; /* a pickup is there, terrain is solid, a hazard hurts, wind blows, it is on */
  uint32_t by;     /* who last took, pressed, crumbled or broke it, or SEAMLESS_NO_BODY */

  /* The rest never changes. */
  uint32_t index; /* of seamless_device_at */
  uint32_t id;    /* for seamless_get_field */
  uint32_t role;
  uint32_t object;
  float x, y; /* the centre of the box round its shapes */
  float width, height;
  uint32_t shape_count;
  uint32_t target_count;
  uint32_t starts_off;
  uint32_t surface;                     /* the role that it has as terrain */
  uint32_t each;                        /* every player has its own of this pickup */
  uint32_t hold;                        /* a switch that is on while something is in it */
  float time;                           /* for which a switch stays on; 0 is for good */
  float delay;                          /* from being stood on until it crumbles */
  float respawn;                        /* until it is back; 0 is never */
  float speed;                          /* of a surface that bounces or carries */
  float acceleration_x, acceleration_y; /* of wind */
} seamless_device;

/* A hinge or a tether. */
typedef struct seamless_joint {
  size_t struct_size;
  uint32_t role;
  uint32_t object;
  uint32_t first;  /* a body */
  uint32_t second; /* another, or SEAMLESS_NO_BODY for the level */
  /* Where it holds each now. These are set only while its bodies are in view. */
  uint32_t in_view;
  float first_x, first_y;
  float second_x, second_y;
  float length; /* of a tether that is taut */
  uint32_t limited;
  float min_angle, max_angle;
  float spin; /* of a hinge's motor, in radians a second */
} seamless_joint;

/* An object of the map, as the designer drew it, whether or not it has a role. */
typedef struct seamless_object {
  size_t struct_size;
  const char* id; /* the editor's own */
  const char* class_name;
  const char* name;
  const char* layer;
  uint32_t shape;
  float x, y; /* the centre */
  float width, height;
  float angle;
  uint32_t point_count; /* of a polygon or a polyline */
  uint32_t property_count;
} seamless_object;

typedef struct seamless_point {
  size_t struct_size;
  float x, y;
} seamless_point;

/* One image, cut into tiles. Its measures are in pixels. */
typedef struct seamless_tileset {
  size_t struct_size;
  const char* name;
  const char* image; /* relative to the map's folder: the game ships the file */
  uint32_t tile_count;
  uint32_t columns;
  uint32_t tile_width, tile_height;
  uint32_t margin;
  uint32_t spacing;
} seamless_tileset;

typedef struct seamless_tile_layer {
  size_t struct_size;
  const char* name;
  size_t tile_count;
  uint32_t visible;
  float opacity;
} seamless_tile_layer;

/* A part of a tileset's image, and where to draw it. */
typedef struct seamless_tile {
  size_t struct_size;
  uint32_t tileset; /* an index of seamless_tileset_at */
  uint32_t index;   /* within it, row by row */
  uint32_t flips;
  /* In pixels, from the image's top left. */
  uint32_t source_x, source_y;
  uint32_t source_width, source_height;
  float x, y;          /* the centre */
  float width, height; /* once it is flipped */
  float angle;
} seamless_tile;

typedef struct seamless_player {
  size_t struct_size;
  const char* name;
  uint32_t id;
  /* These three are set in a result's standings only. */
  uint32_t place;
  double score;
  const char* note;
  uint64_t is_bot; /* the rules added it */
} seamless_player;

typedef struct seamless_notice {
  size_t struct_size;
  uint32_t kind; /* pass over those that you do not know */
  uint32_t event;
  uint32_t body;
  uint32_t subject;
  float x, y;
  uint32_t new_match;
  uint64_t tick;
  double seconds;
  const char* key;
  const char* text;
  size_t text_size;
  const char* label;
} seamless_notice;

typedef struct seamless_link {
  size_t struct_size;
  double round_trip_ms;
  double jitter_ms;
  double loss_percent;
  double down_bytes_per_s;
  double up_bytes_per_s;
  double interpolation_delay_ms;
  uint64_t inputs;
  uint64_t inputs_missed;
} seamless_link;

/* A public room. Join it with its name as the option `room`. */
typedef struct seamless_room {
  size_t struct_size;
  const char* name;
  const char* game;
  const char* level;
  uint32_t players;
  uint32_t size;
  uint64_t started;
} seamless_room;

/* As in seamless_state. The code is empty if nothing went wrong. */
typedef struct seamless_error {
  size_t struct_size;
  const char* code;
  const char* text;
  uint64_t is_temporary;
} seamless_error;

/* Such as "0.1.0". */
const char* seamless_version(void);

/* Starts to connect. Null only if memory ran out: bad options give a client that has closed. */
seamless_client* seamless_connect(const seamless_options* options);
/* Connects afresh and takes the seat back. Give a new ticket, or null. With a lobby, give a new
 * token or null: if the seat has gone, it asks the lobby again. */
void seamless_reconnect(seamless_client* client, const char* ticket);
/* Leaves, and frees the client. */
void seamless_destroy(seamless_client* client);

/* Call it once a frame with the buttons held. Returns the status. */
uint32_t seamless_update(seamless_client* client, uint32_t buttons);
/* In its place, for a game with a stick, an aim or more than 8 buttons. An input that is null or
 * has no `struct_size` holds nothing. */
uint32_t seamless_update_input(seamless_client* client, const seamless_input* input);
/* Up to 16 KiB for the room's rules, reliably and in order. */
bool seamless_send(seamless_client* client, const void* message, size_t size);
/* Centres the view on a body while the local player has none. */
void seamless_watch(seamless_client* client, uint32_t body);

/* Each fills in the struct and returns true, or returns false if there is no such thing or
 * `struct_size` was not set. Count an index up from 0 until then. */
bool seamless_get_state(const seamless_client* client, seamless_state* state);
bool seamless_get_link(const seamless_client* client, seamless_link* link);
bool seamless_body_at(const seamless_client* client, size_t index, seamless_body* body);
bool seamless_own_body(const seamless_client* client, seamless_body* body);
bool seamless_shape_at(const seamless_client* client, size_t index, seamless_shape* shape);
bool seamless_player_at(const seamless_client* client, size_t index, seamless_player* player);
bool seamless_next_notice(seamless_client* client, seamless_notice* notice);
/* Of the last result among the notices read. */
bool seamless_standing_at(const seamless_client* client, size_t index, seamless_player* standing);

/* These do the same, and allocate nothing. Their lists are empty until the level has arrived, and
 * keep their length and order until the next stage. */
bool seamless_get_body(const seamless_client* client, uint32_t id, seamless_body* body);
bool seamless_class_at(const seamless_client* client, size_t index, seamless_class* thing_class);
bool seamless_field_at(const seamless_client* client, size_t class_id, size_t index,
                       seamless_field* field);
/* Of a player, a body in view, a device or a platform. False too if this player may not see it. */
bool seamless_get_field(const seamless_client* client, uint32_t id, const char* name,
                        seamless_value* value);
bool seamless_joint_at(const seamless_client* client, size_t index, seamless_joint* joint);

/* Devices come and go, so seamless_shape_at leaves them out. */
bool seamless_device_at(const seamless_client* client, size_t index, seamless_device* device);
bool seamless_device_shape_at(const seamless_client* client, size_t device, size_t index,
                              seamless_shape* shape);
/* What a switch turns over. */
bool seamless_device_target_at(const seamless_client* client, size_t device, size_t index,
                               seamless_device* target);
/* How many pickups of a kind a player has taken on this level. 0 if there is no such thing. */
int32_t seamless_carried(const seamless_client* client, uint32_t player, const char* kind);

bool seamless_object_at(const seamless_client* client, size_t index, seamless_object* object);
bool seamless_object_point_at(const seamless_client* client, size_t object, size_t index,
                              seamless_point* point);
bool seamless_get_object_tile(const seamless_client* client, size_t object, seamless_tile* tile);
bool seamless_property_at(const seamless_client* client, size_t object, size_t index,
                          seamless_value* value);
bool seamless_get_property(const seamless_client* client, size_t object, const char* name,
                           seamless_value* value);

bool seamless_tileset_at(const seamless_client* client, size_t index, seamless_tileset* tileset);
/* Layers, and the tiles of each, are in the order of drawing. */
bool seamless_tile_layer_at(const seamless_client* client, size_t index,
                            seamless_tile_layer* layer);
bool seamless_tile_at(const seamless_client* client, size_t layer, size_t index,
                      seamless_tile* tile);

/* What the rules published under `key`, or null. `size` may be null. */
const char* seamless_published(const seamless_client* client, const char* key, size_t* size);

/* Starts to ask for a lobby's public rooms, with the options `lobby`, `token`, `game` and
 * `connect_timeout_s`. Null only if memory ran out, and a null list is one that has failed. */
seamless_room_list* seamless_list_rooms(const seamless_options* options);
/* Call it once a frame until it returns true. Then `error`, which may be null, is filled in. */
bool seamless_update_room_list(seamless_room_list* list, seamless_error* error);
bool seamless_room_at(const seamless_room_list* list, size_t index, seamless_room* room);
/* Frees the list and its strings, whether or not the answer has come. */
void seamless_destroy_room_list(seamless_room_list* list);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
