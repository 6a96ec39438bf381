// What the browser keeps. Files, verdicts and reports are large, and go in IndexedDB. What is typed
// and where the reader is go in the tab's own session, which is written before a reload can begin.
// A browser that is full, or that forbids storage, still has a working page until it is reloaded.

import { showError } from "./dom.js";

const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const opening = indexedDB.open("stancetree");
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept").createIndex("at", "at");
  const opened = await settled(opening);
  const store = opened.transaction("kept", "readwrite").objectStore("kept");
  const old = await settled(store.index("at").getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_FOR)));
  for (const key of old) store.delete(key);
  return opened;
}

const database = open();
const store = async (mode) => (await database).transaction("kept", mode).objectStore("kept");

function cannotKeep() {
  showError(new Error("This browser cannot keep your work, so a reload may lose it. “Forget it all” makes room."));
}

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const keep = (key, value) =>
  store("readwrite")
    .then((kept) => settled(kept.put({ at: Date.now(), value }, key).transaction))
    .catch(cannotKeep);

export const recall = (key) =>
  store("readonly")
    .then((kept) => settled(kept.get(key)))
    .then((found) => found?.value, cannotKeep);

export function note(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value ?? null));
  } catch {
    cannotKeep();
  }
}

export function noted(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

export async function forgetAll() {
  sessionStorage.clear();
  await settled((await store("readwrite")).clear().transaction);
}
