// The browser's local storage, which may be turned off or full. docs/page.md lists what each key holds.

import { notify } from "./notices.js";

export function read(/** @type {string} */ key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** What `key` holds as JSON, or null if it holds nothing sound. */
export function readJson(/** @type {string} */ key) {
  try {
    return JSON.parse(read(key));
  } catch {
    return null;
  }
}

let warned = false;

/** Null removes the key. @param {string} key @param {string} text */
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    if (!warned) notify("This browser will not keep your work for next time. Export it to save it");
    warned = true;
  }
}

/** Calls `react` when another tab may have written `key`, but not while this one is out of sight.
 * @param {string} key @param {() => void} react */
export function followOtherTabs(key, react) {
  const look = () => document.hidden || react();
  addEventListener("storage", (event) => event.key === key && look());
  document.addEventListener("visibilitychange", look);
}
