/* A game that knows only the first release of the C API, whose header is kept in this folder. */
#include <stdio.h>

#include <seamless/client/seamless.h>

/* A struct, and memory after it that the library must leave alone. */
#define FENCED(type, name) \
  struct {                 \
    type value;            \
    char fence[8];         \
  }(name) = {SEAMLESS_INIT(type), "intact"}

/* Writes a line for each thing that it would draw. */
void DRAW_FRAME(seamless_client* client, FILE* out) {
  FENCED(seamless_state, state);
  FENCED(seamless_shape, shape);
  FENCED(seamless_body, body);
  FENCED(seamless_notice, notice);
  seamless_get_state(client, &state.value);
  fprintf(out, "level %s at %u Hz%s\n", state.value.level, state.value.tick_rate,
          state.value.error_text);
  for (size_t i = 0; seamless_shape_at(client, i, &shape.value); ++i) {
    fprintf(out, "shape %u, moving %u, from %.3f %.3f\n", shape.value.role, shape.value.moving,
            shape.value.x[0], shape.value.y[0]);
  }
  for (size_t i = 0; seamless_body_at(client, i, &body.value); ++i) {
    fprintf(out, "body %u, %.1f by %.1f, tag %u\n", body.value.id, body.value.width,
            body.value.height, body.value.tag);
  }
  while (seamless_next_notice(client, &notice.value)) {
    if (notice.value.kind != SEAMLESS_NOTICE_STAGE) continue;
    fprintf(out, "stage %s, %zu bytes\n", notice.value.text, notice.value.text_size);
  }
  fprintf(out, "%s %s %s %s\n", state.fence, shape.fence, body.fence, notice.fence);
}
