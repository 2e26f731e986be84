/** docs/browser.md says which are temporary. Later releases may add more. */
export type ErrorCode =
  | "unreachable"
  | "timed_out"
  | "not_acknowledging"
  | "room_full"
  | "server_full"
  | "overloaded"
  | "draining"
  | "shutdown"
  | "room_closed"
  | "rules_failed"
  | "too_many_requests"
  | "token_required"
  | "token_invalid"
  | "token_expired"
  | "ticket_required"
  | "ticket_invalid"
  | "ticket_expired"
  | "ticket_used"
  | "ticket_for_other_server"
  | "bad_request"
  /** A private room's levels, size, options or settings are not ones that the game can have. */
  | "bad_setup"
  | "wrong_version"
  | "unknown_game"
  | "unknown_level"
  | "unknown_room"
  | "unknown_code"
  | "room_locked"
  /** The rules said no, and the message has their sentence. */
  | "refused"
  /** The ticket is not for that room. */
  | "not_allowed"
  | "seat_gone"
  | "kicked"
  | "replaced"
  | "left"
  | "protocol_error"
  | "internal_error"
  | "unknown"
  /** The server does not let this page's origin in, or its lobby does not allow the request. */
  | "forbidden"
  /** The browser lacks WebAssembly's exceptions, or the only transport that was allowed. */
  | "unsupported"
  | "bad_replay"
  /** These three are faults of the calling program. */
  | "bad_option"
  | "bad_argument"
  | "closed";

/** All that this package throws. `message` is a sentence for the player. */
export class SeamlessError extends Error {
  override readonly name = "SeamlessError";

  constructor(
    /** For a program to tell errors apart. */
    readonly code: ErrorCode,
    message: string,
    /** Whether the same may work in a few seconds. */
    readonly temporary = false,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}
