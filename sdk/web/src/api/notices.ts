import type { Player } from "./things.js";

export type EventType =
  | "jump"
  | "dash"
  | "bounce"
  | "ejected"
  | "crushed"
  | "died"
  | "respawn"
  | "checkpoint"
  | "finish"
  | "teleported"
  /** The subject is the other player. */
  | "touched"
  /** The subject of these four is an index into `level.devices`. */
  | "pickup"
  | "switched"
  | "crumbled"
  | "broken"
  /** By rules or abilities, with their own label and subject. */
  | "emitted";

/**
 * The local player's moves come at once, from prediction, and others' as they are drawn. One that
 * was predicted and did not happen comes again as "takenBack".
 */
export interface EventNotice {
  readonly kind: "event" | "takenBack";
  readonly event: EventType;
  readonly tick: number;
  readonly body: number | null;
  readonly subject: number;
  readonly x: number;
  readonly y: number;
  readonly label: string;
}

export interface Standing extends Player {
  /** From 1. */
  readonly place: number;
  readonly score: number;
  readonly note: string;
}

/** Something that happened. It is yours to keep. Pass over kinds that you do not know. */
export type Notice =
  | EventNotice
  /** Those already there join as this client does. */
  | { readonly kind: "joined" | "left"; readonly player: number; readonly name: string }
  /** A new world. With `newMatch`, the players and the published state are told afresh. */
  | { readonly kind: "stage"; readonly level: string; readonly newMatch: boolean }
  /** From the rules. `text` is `bytes` read as UTF-8. */
  | { readonly kind: "message"; readonly text: string; readonly bytes: Uint8Array }
  /** An empty text withdraws the key. */
  | { readonly kind: "published"; readonly key: string; readonly text: string }
  | { readonly kind: "result"; readonly summary: string; readonly standings: readonly Standing[] }
  /** The server stops after this match, in `seconds` at the latest. */
  | { readonly kind: "draining"; readonly seconds: number };
