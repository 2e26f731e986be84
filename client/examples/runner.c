/* Joins a server, runs right and jumps for two seconds, and says how far it got.
 *   cc runner.c -lseamless -o runner && ./runner 127.0.0.1:7777 [TICKET] */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>

#include <seamless/client/seamless.h>

int main(int argc, char** argv) {
  seamless_options options = SEAMLESS_INIT(seamless_options);
  options.server = argc > 1 ? argv[1] : NULL;
  options.ticket = argc > 2 ? argv[2] : NULL;
  options.name = "Runner";
  seamless_client* client = seamless_connect(&options);

  seamless_body me = SEAMLESS_INIT(seamless_body);
  float start_x = 0;
  for (int frame = 0; frame < 120;) {
    const uint32_t jump = frame % 40 >= 20 ? SEAMLESS_BUTTON_JUMP : 0;
    const uint32_t buttons = frame > 0 ? SEAMLESS_BUTTON_RIGHT | jump : 0;
    if (seamless_update(client, buttons) == SEAMLESS_STATUS_CLOSED) {
      seamless_state state = SEAMLESS_INIT(seamless_state);
      seamless_get_state(client, &state);
      fprintf(stderr, "%s\n", state.error_text);
      seamless_destroy(client);
      return 1;
    }

    seamless_notice notice = SEAMLESS_INIT(seamless_notice);
    while (seamless_next_notice(client, &notice)) {
      if (notice.kind == SEAMLESS_NOTICE_JOINED) printf("%s is here\n", notice.text);
    }

    /* A game would draw each seamless_shape_at and seamless_body_at here. */
    if (seamless_own_body(client, &me) && frame++ == 0) start_x = me.x;
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
  }

  printf("Ran %.1f m\n", me.x - start_x);
  seamless_destroy(client);
  return 0;
}
