// Numbers as the dashboard's sentences put them.

/** Such as "1 room" or "3 rooms". @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Such as "0.25 %" or "25 %". @param {number} share */
export const percent = (share) => `${(share * 100).toFixed(share < 0.1 ? 2 : 0)} %`;

/** A length of time, roughly. @param {number} seconds */
export function spell(seconds) {
  if (seconds < 120) return `${Math.floor(seconds)} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return `${Math.floor(seconds / 3600)} h`;
}

/** A length of time to the second, such as "4:05". @param {number} seconds */
export function countdown(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
