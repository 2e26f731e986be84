/* The Seamless client for C, and for any language that can call C. docs/client.md is the guide.
 *
 * Every struct starts with `struct_size`, which the caller sets, and later releases only add
 * fields at the end: SEAMLESS_INIT does it. Zero is the default of every option. Strings are UTF-8
 * and end with a zero. What a pointer from the library points to lasts until the next call that
 * takes the same client without const. No call waits for the network or lets an exception out, and
 * a null client is one that has closed. Use each client from one thread at a time.
 *
 * Units are metres and seconds, with y up. */
#ifndef SEAMLESS_CLIENT_SEAMLESS_H
#define SEAMLESS_CLIENT_SEAMLESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming) */

/* As in: seamless_body body = SEAMLESS_INIT(seamless_body); */
#define SEAMLESS_INIT(type) \
  { .struct_size = sizeof(type) }

typedef struct seamless_client seamless_client;

enum {
  SEAMLESS_BUTTON_LEFT = 1,
  SEAMLESS_BUTTON_RIGHT = 2,
  SEAMLESS_BUTTON_UP = 4,
  SEAMLESS_BUTTON_DOWN = 8,
  SEAMLESS_BUTTON_JUMP = 16,
  SEAMLESS_BUTTON_DASH = 32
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
  SEAMLESS_ROLE_DECORATION = 13
};

enum {
  SEAMLESS_NOTICE_JOINED,    /* body, and the player's name in text */
  SEAMLESS_NOTICE_LEFT,      /* the same */
  SEAMLESS_NOTICE_STAGE,     /* a new world, on the level named in text; new_match */
  SEAMLESS_NOTICE_EVENT,     /* event, tick, body, subject, x and y */
  SEAMLESS_NOTICE_MESSAGE,   /* the rules' bytes in text */
  SEAMLESS_NOTICE_PUBLISHED, /* key and text */
  SEAMLESS_NOTICE_RESULT,    /* the summary in text; see seamless_standing_at */
  SEAMLESS_NOTICE_DRAINING   /* the server stops after this match, in `seconds` at the latest */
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
  SEAMLESS_EVENT_TELEPORTED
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
} seamless_options;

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
} seamless_body;

/* A convex part of the level, wound counter-clockwise. */
typedef struct seamless_shape {
  size_t struct_size;
  uint32_t role;
  uint32_t moving; /* part of a platform: read it again each frame */
  float speed;     /* of a bounce or a conveyor */
  uint32_t point_count;
  float x[8];
  float y[8];
} seamless_shape;

typedef struct seamless_player {
  size_t struct_size;
  const char* name;
  uint32_t id;
  /* These three are set in a result's standings only. */
  uint32_t place;
  double score;
  const char* note;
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

/* Such as "0.1.0". */
const char* seamless_version(void);

/* Starts to connect. Null only if memory ran out: bad options give a client that has closed. */
seamless_client* seamless_connect(const seamless_options* options);
/* Connects afresh and takes the seat back. Give a new ticket, or null. */
void seamless_reconnect(seamless_client* client, const char* ticket);
/* Leaves, and frees the client. */
void seamless_destroy(seamless_client* client);

/* Call it once a frame with the buttons held. Returns the status. */
uint32_t seamless_update(seamless_client* client, uint32_t buttons);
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

/* What the rules published under `key`, or null. `size` may be null. */
const char* seamless_published(const seamless_client* client, const char* key, size_t* size);

/* NOLINTEND(readability-identifier-naming) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
