// The game's time. It runs only while the game can be seen.

let before = 0;
let since = null;

export const elapsed = () => before + (since === null ? 0 : (performance.now() - since) / 1000);

export function setClock(seconds) {
  [before, since] = [seconds, since === null ? null : performance.now()];
}

export function runClock(running) {
  [before, since] = [elapsed(), running ? performance.now() : null];
}
