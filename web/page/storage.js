// Work in local storage. Each visit has an entry of its own, so that no tab and no link replaces another's work.
//
// An entry is the workbench's draft, which holds its format's version. Its key is PREFIX, the time of the visit
// and a random number. A visit holds a lock of that name, and leaves the key in session storage for its reload.

const PREFIX = "fightlab.work.";
const THIS_TAB = "fightlab.tab";
const CRASHED = "fightlab.crashed";
const ownKey = `${PREFIX}${Date.now()}.${Math.floor(Math.random() * 1e9)}`;

/** The keys of entries that no open page is using, with the one to go on from first. */
let oldKeys = [];

/** Whether the entry only says which fight was open. One that cannot be understood may hold work. */
function holdsNoWork(key) {
  try {
    return JSON.parse(localStorage.getItem(key)).unsaved === false;
  } catch {
    return false;
  }
}

export async function findOldWork() {
  try {
    const locks = await navigator.locks?.query();
    navigator.locks?.request(ownKey, () => new Promise(() => {}));
    const isInUse = (key) => locks?.held.some((lock) => lock.name === key);
    // The page that this one reloads may not have let go of its lock yet.
    const beforeReload = sessionStorage.getItem(THIS_TAB);
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const rank = (key) => (key === beforeReload && !location.hash ? 0 : holdsNoWork(key) ? 2 : 1);
    oldKeys = keys.filter((key) => key === beforeReload || !isInUse(key)).sort().reverse();
    oldKeys.sort((one, other) => rank(one) - rank(other));
  } catch {
    // Storage is blocked. The user is told when there is work to keep.
  }
}

export function noteCrash() {
  try {
    sessionStorage.setItem(CRASHED, "yes");
  } catch {
    // Storage is blocked, so there is no work to stop the next page either.
  }
}

/** Whether this tab's last page crashed. It says so once. */
export function followsCrash() {
  try {
    const note = sessionStorage.getItem(CRASHED);
    sessionStorage.removeItem(CRASHED);
    return note !== null;
  } catch {
    return false;
  }
}

export function oldWork() {
  oldKeys = oldKeys.filter((key) => localStorage.getItem(key) !== null);
  return oldKeys.length > 0 ? localStorage.getItem(oldKeys[0]) : undefined;
}

export function forgetOldWork() {
  if (oldKeys.length > 0) localStorage.removeItem(oldKeys.shift());
}

/** Stores this visit's work, or without any removes it. Returns the reason if that fails. */
export function keepWork(text) {
  try {
    oldKeys.filter(holdsNoWork).forEach((key) => localStorage.removeItem(key));
    if (text === undefined) return localStorage.removeItem(ownKey);
    localStorage.setItem(ownKey, text);
    sessionStorage.setItem(THIS_TAB, ownKey);
  } catch (error) {
    return `this browser's storage is ${error.name === "QuotaExceededError" ? "full" : "blocked"}`;
  }
}
