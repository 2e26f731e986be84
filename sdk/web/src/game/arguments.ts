// JavaScript may pass anything. What the engine would misread is refused here, by name.
import { SeamlessError } from "../api/errors.js";
import type { Input } from "../api/game.js";
import type { RoomSetUp } from "../api/lobby.js";
import type { ConnectOptions } from "../api/options.js";
import { ButtonCodes, type InputStruct, noBody } from "../engine/bindings.js";

const allButtons = 0xffff;

export function badArgument(what: string, wanted: string): SeamlessError {
  return new SeamlessError("bad_argument", `${what} must be ${wanted}.`);
}

export function checkedId(id: number): number {
  if (Number.isInteger(id) && id >= 0 && id <= noBody) return id;
  throw badArgument("An id", `a whole number from 0 to ${noBody}`);
}

/** A zero would end it early. */
export function checkedText(what: string, text: string): string {
  if (typeof text === "string" && !text.includes("\0")) return text;
  throw badArgument(what, "a string with no zero in it");
}

function checkedButtons(buttons: number): number {
  if (typeof buttons === "number" && (buttons & allButtons) === buttons) return buttons;
  throw badArgument("The buttons", `a whole number from 0 to ${allButtons}`);
}

export function writeInput(input: Input | number, held: InputStruct): void {
  if (typeof input === "number") {
    held.buttons = checkedButtons(input);
    held.stickX = held.stickY = held.aim = 0;
    return;
  }
  if (typeof input !== "object" || input === null) {
    throw badArgument("The input", "an object such as { right: true }, or Button bits");
  }
  const { buttons = 0, stickX = 0, stickY = 0, aim = 0 } = input;
  if (typeof stickX !== "number" || typeof stickY !== "number" || typeof aim !== "number") {
    throw badArgument("Each of stickX, stickY and aim", "a number");
  }
  held.buttons =
    checkedButtons(buttons) |
    (input.left ? ButtonCodes.left : 0) |
    (input.right ? ButtonCodes.right : 0) |
    (input.up ? ButtonCodes.up : 0) |
    (input.down ? ButtonCodes.down : 0) |
    (input.jump ? ButtonCodes.jump : 0) |
    (input.dash ? ButtonCodes.dash : 0) |
    (input.a ? ButtonCodes.a : 0) |
    (input.b ? ButtonCodes.b : 0);
  held.stickX = stickX;
  held.stickY = stickY;
  held.aim = aim;
}

type Rule = readonly [wanted: string, isMet: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === "string" && !value.includes("\0");
const text: Rule = ["a string with no zero in it", isText];
const flag: Rule = ["true or false", (value) => typeof value === "boolean"];
const callback: Rule = ["a function", (value) => typeof value === "function"];
const between = (least: number, most: number): Rule => [
  `a number from ${least} to ${most}`,
  (value) => typeof value === "number" && value >= least && value <= most,
];
const count: Rule = ["a whole number above 0", (value) => Number.isInteger(value) && Number(value) > 0];
const secret: Rule = ["a string or a function", (value) => isText(value) || typeof value === "function"];
const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const table: Rule = [
  "an object of strings, numbers and booleans",
  (value) => isObject(value) && Object.values(value).every((each) => Object(each) !== each),
];
const isTransport = (value: unknown) =>
  value === "webtransport" || value === "websocket" || typeof Object(value).open === "function";

const rules: Record<keyof ConnectOptions, Rule> = {
  name: text,
  room: text,
  level: text,
  game: text,
  spectate: flag,
  // An empty one must not pass for quick play.
  code: ["a room's code", (value) => isText(value) && value !== ""],
  private: ["true, false or a room's set-up", (value) => typeof value === "boolean" || isObject(value)],
  party: count,
  token: secret,
  rating: ["a number", Number.isFinite],
  ticket: secret,
  lobby: flag,
  transport: [
    '"webtransport", "websocket", a Transport or a list of those',
    (value) => [value].flat().length > 0 && [value].flat().every(isTransport),
  ],
  details: callback,
  connectTimeoutS: between(0.1, 3600),
  cache: flag,
  onProgress: callback,
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  wasmUrl: ["a URL", (value) => isText(value) || value instanceof URL],
  addedRoundTripMs: between(0, 5000),
  addedJitterMs: between(0, 5000),
  addedLossPercent: between(0, 100),
};

const setUpRules: Record<keyof RoomSetUp, Rule> = {
  levels: ["a list of names", (value) => Array.isArray(value) && value.every(isText)],
  size: count,
  options: table,
  settings: table,
};

const lobbyOnly = ["code", "private", "party", "token", "rating"] as const;

function checkEach(options: object, known: Record<string, Rule>, prefix = ""): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(known, name)) {
      const names = Object.keys(known).join(", ");
      throw new SeamlessError("bad_option", `There is no option ${prefix}${name}. There are: ${names}.`);
    }
    const [wanted, isMet] = known[name];
    if (value !== undefined && !isMet(value)) {
      throw new SeamlessError("bad_option", `The option ${prefix}${name} must be ${wanted}.`);
    }
  }
}

export function usesLobby({ ticket, details, lobby }: ConnectOptions): boolean {
  return !ticket && (lobby ?? !details);
}

export function checkOptions(options: ConnectOptions): void {
  if (!isObject(options)) throw badArgument("The options", "an object");
  checkEach(options, rules);
  if (isObject(options.private)) checkEach(options.private, setUpRules, "private.");
  const stray = usesLobby(options) ? undefined : lobbyOnly.find((name) => options[name]);
  if (stray) {
    const sentence = `The option ${stray} is for the lobby: leave out ticket, details and lobby.`;
    throw new SeamlessError("bad_option", sentence);
  }
}
