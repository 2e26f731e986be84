/** A colour, with the two that shade it. */
export interface Tint {
  readonly base: string;
  readonly light: string;
  readonly dark: string;
}

const tints = new Map<number, Tint>();
const mostTints = 1024;

function mix(rgb: number, other: number, share: number): string {
  const channel = (shift: number): number =>
    Math.round(((rgb >> shift) & 255) * (1 - share) + ((other >> shift) & 255) * share);
  return `rgb(${channel(16)}, ${channel(8)}, ${channel(0)})`;
}

/** Of 0xRRGGBB. It is kept, so that a frame makes no strings. */
export function tintOf(rgb: number): Tint {
  let tint = tints.get(rgb);
  if (!tint) {
    if (tints.size >= mostTints) tints.clear();
    tint = { base: mix(rgb, 0, 0), light: mix(rgb, 0xffffff, 0.5), dark: mix(rgb, 0x241548, 0.45) };
    tints.set(rgb, tint);
  }
  return tint;
}

export const white = "#fff";
export const ink = "#171a38";
export const gold = tintOf(0xffd84d);
export const coin = tintOf(0xffc21f);
export const mint = tintOf(0x5ee0b0);
export const wood = tintOf(0xdb9a55);
export const rope = tintOf(0xe0c590);
export const ice = tintOf(0x8fd3f4);
export const bounce = tintOf(0xf76fb8);
export const conveyor = tintOf(0xa98bff);
export const machine = tintOf(0x454580);
export const hazard = tintOf(0xff5464);
export const checkpoint = tintOf(0x5cb3ff);
export const teleport = tintOf(0x3de8e0);
export const platform = tintOf(0xff9552);
export const crumble = tintOf(0xc4ad92);
export const breakable = tintOf(0xc96a50);

/** Nobody else has the local player's gold. */
export const players = [
  0x63b8ff, 0xff7e9d, 0x7be495, 0xc49bff, 0xff9f6b, 0x5fe3e0, 0xf48fe8, 0xd5dcf5,
].map(tintOf);

/** For the level's switches, and what each turns over. */
export const circuits = [0xb8f34a, 0x4ad8f3, 0xff8ad8, 0xffb054, 0xb9a2ff].map(tintOf);

const named = [0xe5566e, 0x3fbf8f, 0x4c9bf0, 0xb06ce8, 0xe8873c, 0x35c4d6, 0xa5c93f].map(tintOf);

function pick<Choice>(choices: readonly Choice[], name: string): Choice {
  let sum = 0;
  for (let index = 0; index < name.length; index++) sum += name.charCodeAt(index);
  return choices[sum % choices.length];
}

/** For whatever a game has named. It is the same in every room, and in seamless-play. */
export const tintOfName = (name: string): Tint => pick(named, name);

/** The colours of a level's sky and ground. */
export interface Theme {
  /** From the top down, and from far to near. */
  readonly sky: readonly string[];
  readonly hills: readonly string[];
  readonly sun: string;
  readonly rock: string;
  readonly pebble: string;
  readonly grass: Tint;
}

export const dusk: Theme = {
  sky: ["#232c6b", "#6b4f9e", "#d67fa4", "#ffbf94"],
  hills: ["#9a6aa8", "#71559b", "#514685"],
  sun: "#ffe9c4",
  rock: "#23264d",
  pebble: "#303566",
  grass: mint,
};

const themes: readonly Theme[] = [
  {
    sky: ["#1c55a8", "#3b8fd4", "#7cc8e6", "#cdf0e0"],
    hills: ["#6cb0d2", "#4b98b4", "#357c94"],
    sun: "#fffbe0",
    rock: "#3d2c42",
    pebble: "#503a50",
    grass: tintOf(0x8ade5c),
  },
  {
    sky: ["#0d1238", "#1f2a6e", "#3d4aa0", "#7f86d6"],
    hills: ["#4650a6", "#363f8c", "#2a3172"],
    sun: "#f0f2ff",
    rock: "#151838",
    pebble: "#232754",
    grass: tintOf(0x58c98a),
  },
  {
    sky: ["#4a3a86", "#a8608c", "#ee9a6e", "#ffdf9c"],
    hills: ["#d58a6c", "#b56a62", "#8c4f5a"],
    sun: "#fffbe0",
    rock: "#38202e",
    pebble: "#4e2e3c",
    grass: tintOf(0xf2c66b),
  },
  dusk,
  {
    sky: ["#2f6fd0", "#54a3e8", "#9ad6f2", "#ffeccc"],
    hills: ["#7fb5dc", "#58a8b0", "#3c8f8c"],
    sun: "#fffbe0",
    rock: "#43293a",
    pebble: "#5a394a",
    grass: tintOf(0x8ee05a),
  },
  {
    sky: ["#3a2468", "#94407f", "#ea7a76", "#ffc882"],
    hills: ["#c06482", "#924c7e", "#673a72"],
    sun: "#fff0b8",
    rock: "#2b1c42",
    pebble: "#3d2959",
    grass: tintOf(0x74dd9a),
  },
  {
    sky: ["#10265a", "#1b5c86", "#35a0a5", "#a5e6c4"],
    hills: ["#3b97a3", "#2a7891", "#205c7c"],
    sun: "#eafff4",
    rock: "#172442",
    pebble: "#22345a",
    grass: tintOf(0xa2e667),
  },
];

export const themeOf = (level: string): Theme => pick(themes, level);
