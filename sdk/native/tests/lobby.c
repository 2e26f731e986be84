/* Meets a friend by a code through the lobby that it is given, and prints how that went. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>

#include <seamless/client/seamless.h>

static void wait_a_frame(void) { nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL); }

/* Runs it until it plays or closes. */
static seamless_state settle(seamless_client* client) {
  seamless_state state = SEAMLESS_INIT(seamless_state);
  while (seamless_update(client, 0) < SEAMLESS_STATUS_PLAYING) wait_a_frame();
  seamless_get_state(client, &state);
  return state;
}

static void print_rooms(const seamless_options* options) {
  seamless_room_list* list = seamless_list_rooms(options);
  seamless_error error = SEAMLESS_INIT(seamless_error);
  while (!seamless_update_room_list(list, &error)) wait_a_frame();
  if (*error.code != 0) printf("no list: %s\n", error.code);
  seamless_room room = SEAMLESS_INIT(seamless_room);
  for (size_t index = 0; seamless_room_at(list, index, &room); ++index) {
    printf("listed a room of %s\n", room.game);
  }
  seamless_destroy_room_list(list);
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  seamless_options options = SEAMLESS_INIT(seamless_options);
  options.lobby = argv[1];
  options.game = "party";
  options.party = 2;
  options.connect_timeout_s = 120;
  seamless_client* host = seamless_connect(&options);
  const seamless_state hosting = settle(host);
  if (hosting.status == SEAMLESS_STATUS_CLOSED) {
    printf("%s: %s\n", hosting.error_code, hosting.error_text);
  } else {
    options.party = 0;
    options.code = hosting.code;
    seamless_client* guest = seamless_connect(&options);
    printf("met: %s and %s %s\n", hosting.room, settle(guest).room, hosting.code);
    print_rooms(&options);
    seamless_destroy(guest);
  }
  seamless_destroy(host);
  return 0;
}
