// The game's time. It runs only while the game can be seen.

let before = 0;
/** @type {number} */ let since = null;

export const elapsed = () => before + (since === null ? 0 : (performance.now() - since) / 1000);

/** @param {number} seconds */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds) % 60).padStart(2, "0")}`;

export function setClock(/** @type {number} */ seconds) {
  [before, since] = [seconds, since === null ? null : performance.now()];
}

export function runClock(/** @type {boolean} */ running) {
  [before, since] = [elapsed(), running ? performance.now() : null];
}
