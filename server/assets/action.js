// Whatever changes the server asks first, and says afterwards what came of it.
import { hasStatus } from "./api.js";
import { byId } from "./dom.js";

const NOTICE_MS = 8000;

let noticeTimer = 0;

/** @param {string} text */
function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

/**
 * @param {{question: string, done: string, gone?: string}} words `gone` is for a target that went
 *   while the question was open
 * @param {() => Promise<unknown>} request
 */
export async function act({ question, done, gone }, request) {
  if (!confirm(question)) return;
  try {
    await request();
    notify(done);
  } catch (error) {
    const why = error instanceof Error ? error.message : error;
    notify(gone && hasStatus(error, 404) ? gone : `The server did not confirm that: ${why}`);
  }
}
