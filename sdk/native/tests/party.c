/* Plays in the party game's lobby on the server that it is given, and prints what it saw. It leaves
 * the level in a cache whose name is not ASCII. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <seamless/client/seamless.h>

void draw_with_released_header(seamless_client* client, FILE* out);

enum { PATIENCE_MS = 120000 };

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static seamless_state state_of(const seamless_client* client) {
  seamless_state state = SEAMLESS_INIT(seamless_state);
  seamless_get_state(client, &state);
  return state;
}

static uint32_t frame(seamless_client* client, uint32_t buttons) {
  nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
  return seamless_update(client, buttons);
}

/* One frame of a game that must go on. */
static void play(seamless_client* client, uint32_t buttons, const char* goal) {
  static double start_ms;
  if (start_ms == 0) start_ms = now_ms();
  if (frame(client, buttons) != SEAMLESS_STATUS_CLOSED && now_ms() - start_ms < PATIENCE_MS) return;
  fprintf(stderr, "Could not %s. %s\n", goal, state_of(client).error_text);
  exit(1);
}

static seamless_client* join(const seamless_options* options) {
  seamless_client* client = seamless_connect(options);
  seamless_body me = SEAMLESS_INIT(seamless_body);
  while (!seamless_own_body(client, &me)) play(client, 0, "join");
  return client;
}

static bool is_pounding(const seamless_client* client) {
  seamless_value value = SEAMLESS_INIT(seamless_value);
  return seamless_get_field(client, state_of(client).player, "pounding", &value) && value.integer;
}

/* Whether a pound began in the very frame of the press, before the server could have heard of it.
 * Then Lua ran here. */
static bool predicts_a_pound(seamless_client* client) {
  for (int count = 0; count < 90; ++count) {
    play(client, count >= 75 ? SEAMLESS_BUTTON_JUMP : 0, "predict a pound");
  }
  if (is_pounding(client)) return false;
  play(client, SEAMLESS_BUTTON_DOWN, "predict a pound");
  return is_pounding(client);
}

/* Only the server's rules set a bomb off. */
static bool hears_a_blast(seamless_client* client) {
  seamless_notice notice = SEAMLESS_INIT(seamless_notice);
  while (seamless_next_notice(client, &notice)) {
    if (notice.kind == SEAMLESS_NOTICE_EVENT && strcmp(notice.label, "blast") == 0) return true;
  }
  return false;
}

static void print_refusal(const char* what, seamless_options options) {
  seamless_client* client = seamless_connect(&options);
  while (frame(client, 0) != SEAMLESS_STATUS_CLOSED) continue;
  printf("%s: %s\n", what, state_of(client).error_code);
  seamless_destroy(client);
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  seamless_options options = SEAMLESS_INIT(seamless_options);
  options.server = argv[1];
  options.cache_folder = "caché-レベル";
  options.connect_timeout_s = PATIENCE_MS / 1e3;
  seamless_client* client = join(&options);
  draw_with_released_header(client, stdout);
  /* QEMU translates code as it first runs, which takes Lua over its time limit. The client then
   * predicts no abilities until it loads them again. */
  while (!predicts_a_pound(client)) {
    seamless_destroy(client);
    client = join(&options);
  }
  puts("predicted a pound");
  for (int count = 0; !hears_a_blast(client); ++count) {
    play(client, count % 60 < 10 ? SEAMLESS_BUTTON_A : 0, "throw a bomb");
  }
  puts("heard a blast");
  seamless_destroy(client);

  options.game = "missing";
  print_refusal("another game", options);
  options.server = ":";
  print_refusal("no address", options);
  return 0;
}
