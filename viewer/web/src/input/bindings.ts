export interface Binding {
  /** As Lua and `hud.keys` call it. */
  readonly name: string;
  readonly bit: number;
  /** Keys go by position, so that WASD is under the same fingers on every layout. */
  readonly codes: readonly string[];
  /** In the standard layout of a gamepad. */
  readonly padButton: number;
  /** What the hints call it. */
  readonly key: string;
  readonly pad: string;
}

const rows: [name: string, codes: string[], padButton: number, key: string, pad: string][] = [
  ["left", ["ArrowLeft", "KeyA"], 14, "←", "←"],
  ["right", ["ArrowRight", "KeyD"], 15, "→", "→"],
  ["up", ["ArrowUp", "KeyW"], 12, "↑", "↑"],
  ["down", ["ArrowDown", "KeyS"], 13, "↓", "↓"],
  ["jump", ["Space", "KeyZ"], 0, "Space", "A"],
  ["dash", ["ShiftLeft", "ShiftRight", "KeyX"], 2, "Shift", "X"],
  ["a", ["KeyC", "KeyJ"], 1, "C", "B"],
  ["b", ["KeyV", "KeyK"], 3, "V", "Y"],
  ["c", ["Digit1"], 4, "1", "LB"],
  ["d", ["Digit2"], 5, "2", "RB"],
  ["e", ["Digit3"], 6, "3", "LT"],
  ["f", ["Digit4"], 7, "4", "RT"],
  ["g", ["Digit5"], 10, "5", "LS"],
  ["h", ["Digit6"], 11, "6", "RS"],
  ["i", ["Digit7"], -1, "7", "7"],
  ["j", ["Digit8"], -1, "8", "8"],
];

/** Every button, in the order of its bit. */
export const bindings: readonly Binding[] = rows.map(
  ([name, codes, padButton, key, pad], index) => ({
    name,
    bit: 1 << index,
    codes,
    padButton,
    key,
    pad,
  }),
);

/** The first so many move the player, and the rest are a game's own. */
export const movingButtons = 6;
