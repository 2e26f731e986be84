// The play page. It is at the menu, in a room or in a replay, and one loop draws whichever it is.
import { button, element } from "./dom.js";
import { Controls } from "./input/controls.js";
import { steerFocus } from "./input/focus.js";
import { Menu } from "./menu/menu.js";
import { Parade } from "./menu/parade.js";
import { onReplayFile } from "./menu/replay-files.js";
import { Banner } from "./play/banner.js";
import { Live } from "./play/live.js";
import { Options } from "./play/options.js";
import { Playback } from "./play/playback.js";
import { problemOf } from "./play/problems.js";
import type { Page, Session } from "./play/session.js";
import { Speaker } from "./sound/speaker.js";
import { Screen } from "./view/screen.js";

/** After a longer gap, as in a hidden tab, animations go on from where they were. */
const longestFrameSeconds = 0.25;

const screen = new Screen();
const controls = new Controls(screen.pen);
const page: Page = { screen, controls, speaker: new Speaker(), banner: new Banner(leave) };
const parade = new Parade();
const options = new Options(leave);
let session: Session | undefined;
let lastFrameMs = 0;

const menu = new Menu((choice) => {
  endSession();
  session = new Live(page, choice, () => {
    menu.reset();
    enter("live");
    if (choice.private) openOptions("Your room is ready");
    if (choice.party) openOptions("Your friends’ seats are held");
  });
});

function enter(name: "live" | "replay"): void {
  document.body.dataset.screen = name;
  screen.pen.canvas.focus();
}

function endSession(): void {
  session?.close();
  session = undefined;
  document.body.dataset.screen = "waiting";
  options.close();
  controls.release();
}

function leave(): void {
  endSession();
  page.banner.hide();
  menu.show();
}

function openOptions(title = "Menu"): void {
  if (session?.game) options.open(session.game, title);
}

/** Gives the gamepad to the menu that is in front. False if there is none. */
function steerMenus(): boolean {
  const { pad } = controls;
  const { banner } = page;
  if (options.isOpen) steerFocus(options.dialog, pad, button("resume"));
  else if (banner.isAsking) steerFocus(banner.root, pad, banner.giveUp);
  else if (!session) steerFocus(element("menu"), pad, button("to-home"));
  else return false;
  return true;
}

function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const elapsed = Math.min((nowMs - lastFrameMs) / 1000, longestFrameSeconds);
  lastFrameMs = nowMs;
  try {
    controls.pad.poll();
    controls.read(session?.game?.me ?? null, steerMenus());
    if (controls.pad.started && options.isOpen) options.close();
    else if (controls.pad.started) openOptions();
    screen.keepUp(elapsed);
    session?.frame(elapsed);
    if (!session?.game) parade.paint(screen, elapsed);
  } catch (error) {
    // Or the picture would freeze, with no word of why.
    endSession();
    page.banner.refuse(problemOf(error));
  }
}

onReplayFile((file) => {
  endSession();
  session = new Playback(page, file, () => enter("replay"));
});
button("open-options").onclick = () => openOptions();
button("invite").onclick = () => openOptions("Invite friends");
addEventListener("keydown", (event) => {
  if (!session?.game || options.isOpen || event.repeat || event.ctrlKey || event.metaKey) return;
  if (event.code === "KeyM") page.speaker.toggle();
  if (event.code === "KeyN") button("link").click();
  if (event.code !== "Escape") return;
  // Or the same key would close the dialog again.
  event.preventDefault();
  openOptions();
});
// After a click on something over the game, the keys go back to the game.
element("hud").addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && !(target instanceof HTMLSelectElement)) screen.pen.canvas.focus();
});

requestAnimationFrame(frame);
