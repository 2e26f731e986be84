// Every sound, as the notes that make it.

export interface Note {
  wave: OscillatorType | "noise";
  /** In hertz. It slides from the one to the other. For noise, they are a filter's. */
  from: number;
  to: number;
  seconds: number;
  volume: number;
  delay: number;
}

function slide(
  wave: Note["wave"],
  from: number,
  to: number,
  seconds: number,
  volume: number,
): Note {
  return { wave, from, to, seconds, volume, delay: 0 };
}

/** Each pitch is in semitones from the C above middle C. The last one rings on. */
function tune(wave: OscillatorType, beat: number, volume: number, ...pitches: number[]): Note[] {
  return pitches.map((pitch, index) => {
    const hertz = 523.25 * 2 ** (pitch / 12);
    const seconds = beat * (index === pitches.length - 1 ? 4 : 1.6);
    return { ...slide(wave, hertz, hertz, seconds, volume), delay: index * beat };
  });
}

export const recipes = {
  jump: [slide("triangle", 260, 620, 0.14, 0.4)],
  land: [slide("sine", 150, 60, 0.09, 0.4), slide("noise", 700, 200, 0.06, 0.15)],
  dash: [slide("noise", 900, 5000, 0.2, 0.35)],
  bounce: [slide("sine", 140, 880, 0.28, 0.5), slide("triangle", 210, 1320, 0.2, 0.12)],
  bump: [slide("sine", 240, 130, 0.08, 0.3)],
  died: [slide("sawtooth", 480, 70, 0.35, 0.18), slide("noise", 2500, 200, 0.25, 0.3)],
  respawn: [slide("sine", 330, 990, 0.2, 0.2)],
  teleport: [slide("sine", 1400, 240, 0.25, 0.25), slide("triangle", 240, 1800, 0.35, 0.2)],
  pickup: tune("square", 0.06, 0.09, 11, 16),
  click: [slide("square", 700, 350, 0.04, 0.12), ...tune("triangle", 0.07, 0.25, -5, 2)],
  crumble: [slide("noise", 900, 150, 0.25, 0.3)],
  smash: [slide("noise", 3500, 200, 0.35, 0.5), slide("square", 130, 50, 0.15, 0.15)],
  blast: [slide("noise", 1800, 60, 0.6, 0.7), slide("sine", 110, 35, 0.45, 0.7)],
  pop: [slide("sine", 900, 300, 0.09, 0.3)],
  checkpoint: tune("triangle", 0.07, 0.3, 0, 4, 7),
  finish: tune("triangle", 0.1, 0.35, 0, 4, 7, 12, 7, 12),
  count: tune("square", 0.05, 0.12, -3),
  go: tune("square", 0.13, 0.12, 9),
  joined: tune("sine", 0.07, 0.2, 7, 12),
  standings: [
    ...tune("triangle", 0.13, 0.3, -5, 0, 4, 7),
    ...tune("sine", 0.13, 0.3, -17, -12, -8, -12),
  ],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof recipes;
