// A game with no picture, for the tests to steer. All that they need is global.
import * as seamless from "seamless-client";

const page = Object.assign(window, {
  seamless,
  /** @type {seamless.Input} */
  held: {},
  /** @type {seamless.Notice[]} */
  notices: [],
  /** @type {string[]} Each that the game has had, in order. */
  statuses: [],
  /** @type {string[]} */
  uncaught: [],

  /** @type {(url: string, options: seamless.ConnectOptions) => Promise<void>} */
  async join(url, options) {
    const game = await seamless.connect(url, { connectTimeoutS: 60, ...options });
    Object.assign(page, { game });
    requestAnimationFrame(function frame() {
      if (game.error?.code === "left") return;
      if (game.update(page.held) !== page.statuses.at(-1)) page.statuses.push(game.status);
      for (let notice; (notice = game.nextNotice()); ) page.notices.push(notice);
      requestAnimationFrame(frame);
    });
  },
});

addEventListener("error", ({ message }) => page.uncaught.push(message));
addEventListener("unhandledrejection", ({ reason }) => page.uncaught.push(String(reason)));
