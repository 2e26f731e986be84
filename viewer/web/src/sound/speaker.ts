import { button } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { type Note, recipes, type Sound } from "./recipes.js";

/** A crowd that jumps together makes one sound. */
const repeatSeconds = 0.06;
const silence = 0.001;

/** Synthesises the sounds, and owns the mute button. */
export class Speaker {
  private readonly mute = button("mute");
  private readonly last = new Map<Sound, { at: number; volume: number }>();
  private muted = false;
  private output: { audio: AudioContext; mixer: AudioNode; noise: AudioBuffer } | undefined;

  constructor() {
    this.setMuted(recall("muted") === "true");
    this.mute.onclick = () => this.toggle();
    // A browser lets sound start only from a gesture, and a phone stops it again when it sleeps.
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.wake());
  }

  toggle(): void {
    this.setMuted(!this.muted);
    remember("muted", String(this.muted));
    this.wake();
  }

  /** `pan` is from -1, on the left, to 1. */
  play(sound: Sound, volume = 1, pan = 0): void {
    if (this.muted || this.output?.audio.state !== "running") return;
    const { audio, mixer, noise } = this.output;
    const last = this.last.get(sound);
    if (last && audio.currentTime - last.at < repeatSeconds && volume <= last.volume) return;
    this.last.set(sound, { at: audio.currentTime, volume });
    const panner = new StereoPannerNode(audio, { pan });
    panner.connect(mixer);
    for (const note of recipes[sound]) synthesise(audio, noise, note, volume).connect(panner);
  }

  private setMuted(muted: boolean): void {
    this.muted = muted;
    this.mute.setAttribute("aria-pressed", String(muted));
  }

  private wake(): void {
    if (this.muted || navigator.userActivation?.isActive === false) return;
    if (!this.output) {
      const audio = new AudioContext();
      const mixer = new DynamicsCompressorNode(audio);
      mixer.connect(new GainNode(audio, { gain: 0.5 })).connect(audio.destination);
      const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      noise.copyToChannel(
        Float32Array.from(noise.getChannelData(0), () => Math.random() * 2 - 1),
        0,
      );
      this.output = { audio, mixer, noise };
    }
    if (this.output.audio.state !== "running") void this.output.audio.resume();
  }
}

function synthesise(
  audio: AudioContext,
  noise: AudioBuffer,
  note: Note,
  volume: number,
): AudioNode {
  const start = audio.currentTime + note.delay;
  const end = start + note.seconds;
  const envelope = new GainNode(audio, { gain: silence });
  envelope.gain.setValueAtTime(silence, start);
  envelope.gain.linearRampToValueAtTime(note.volume * volume, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(silence, end);

  const pitched =
    note.wave === "noise"
      ? new BiquadFilterNode(audio)
      : new OscillatorNode(audio, { type: note.wave });
  pitched.frequency.setValueAtTime(note.from, start);
  pitched.frequency.exponentialRampToValueAtTime(note.to, end);
  pitched.connect(envelope);

  const source =
    pitched instanceof OscillatorNode
      ? pitched
      : new AudioBufferSourceNode(audio, { buffer: noise });
  if (source !== pitched) source.connect(pitched);
  source.start(start);
  source.stop(end);
  return envelope;
}
