// What a player is told when something goes wrong: what happened, and what to do about it.
import { type ErrorCode, SeamlessError } from "seamless-client";

interface Wording {
  readonly title: string;
  /** Empty where the package's own sentence, which has the rules' words, is the one to show. */
  readonly text: string;
  /** What the first button does. With none, the way forward is elsewhere. */
  readonly remedy?: "retry" | "reload";
}

export interface Problem extends Wording {
  /** It may pass, so the page tries again by itself. */
  readonly isTemporary: boolean;
}

const retry = (title: string, text: string): Wording => ({ title, text, remedy: "retry" });
const reload = (title: string, text: string): Wording => ({ title, text, remedy: "reload" });
const newLink = "Go back to where you found this game, and get a new link.";
const signIn = "Sign in again on the game’s own site, and start from there.";
const fault = reload("Something went wrong", "It is nothing that you did. Load the page again.");

export const problems: Record<ErrorCode, Wording> = {
  unreachable: retry("No answer", "The server cannot be reached. Check that you are online."),
  timed_out: retry("Connection lost", "The server stopped answering. Check that you are online."),
  not_acknowledging: retry(
    "Connection too slow",
    "Your connection fell too far behind the game. Pause any downloads.",
  ),
  room_full: retry("The room is full", "Wait here for somebody to leave, or play in another room."),
  server_full: retry("The server is full", "Wait here, and you will get in when there is space."),
  overloaded: retry("The server is busy", "Wait here, and you will get in when there is space."),
  draining: retry(
    "The server is closing",
    "It is finishing its last matches, and may be back soon.",
  ),
  shutdown: retry("The server has stopped", "Wait here, and you will rejoin if it comes back."),
  room_closed: retry("The room has closed", "Wait here, and you will join a new one."),
  rules_failed: retry("The match broke down", "The game has a fault. Wait here for a new match."),
  too_many_requests: retry("Too many tries", "Wait here for a moment, and it will be tried again."),
  token_required: {
    title: "You need to sign in",
    text: "This server is only for players with an account. Sign in on the game’s own site, and start from there.",
  },
  token_invalid: { title: "Your sign-in was not accepted", text: signIn },
  token_expired: { title: "Your sign-in has run out", text: signIn },
  ticket_required: {
    title: "You need a ticket",
    text: "This server only lets in players with a ticket. Ask whoever runs it for a link that has one.",
  },
  ticket_invalid: { title: "This link does not work", text: `Its ticket is damaged. ${newLink}` },
  ticket_expired: { title: "This link is too old", text: `Its ticket has run out. ${newLink}` },
  ticket_used: { title: "This link has been used", text: `A ticket lets you in once. ${newLink}` },
  ticket_for_other_server: {
    title: "This link does not work",
    text: `Its ticket is for another server. ${newLink}`,
  },
  bad_request: {
    title: "The server turned that down",
    text: "Try another name, or make a new room from the menu.",
  },
  wrong_version: reload("The game has been updated", "Load the page again to get the new version."),
  bad_setup: {
    title: "That room cannot be made",
    text: "This game does not take that set-up. Try another number of players.",
  },
  unknown_game: {
    title: "No such game",
    text: "This server does not have that game. Choose one from the menu.",
  },
  unknown_level: {
    title: "No such level",
    text: "This game does not have that level. Start again from the menu.",
  },
  unknown_room: {
    title: "That room has closed",
    text: "Everybody has left it. Choose another from the menu.",
  },
  unknown_code: {
    title: "No room has that code",
    text: "Check it with your friend. A code lasts only while somebody is in its room.",
  },
  room_locked: retry("The room is locked", "Its game is letting nobody else in for now."),
  refused: retry("The game did not let you in", ""),
  not_allowed: { title: "This link does not work", text: `It is not for that room. ${newLink}` },
  seat_gone: {
    title: "Your place has gone",
    text: "The room closed, or went on without you.",
  },
  kicked: { title: "You have been sent out", text: "" },
  replaced: retry(
    "You are playing elsewhere",
    "Another window took your place. Try again to play in this one.",
  ),
  left: retry("You left the room", "Try again to go back in."),
  forbidden: {
    title: "That is not allowed here",
    text: "",
  },
  unsupported: {
    title: "This browser cannot run the game",
    text: "The game needs WebAssembly, which is too old or turned off here. Update your browser, or try another.",
  },
  bad_replay: {
    title: "That is not a replay",
    text: "Choose a file that a Seamless server recorded. Its name ends in .replay.",
  },
  bad_option: {
    title: "This link does not work",
    text: "A part of it is wrong. Check that you copied all of it, or start again from the menu.",
  },
  protocol_error: fault,
  internal_error: fault,
  unknown: fault,
  bad_argument: fault,
  closed: fault,
};

export function problemOf(error: unknown): Problem {
  // The package's own words have the detail that a developer wants.
  console.warn(error);
  if (!(error instanceof SeamlessError)) return { ...fault, isTemporary: false };
  // A later server may have reasons that this page has never heard of.
  const wording: Wording = problems[error.code] ?? retry("The server said no", "");
  const { title, text, remedy = error.temporary ? "retry" : undefined } = wording;
  return { title, text: text || error.message, remedy, isTemporary: error.temporary };
}
