// Where a report is shown, and the reader's place in it.

import { byId } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { note, noted } from "./storage.js";
import { View } from "./view.js";

const main = document.querySelector("main");
const { title } = document;
let shown; // { id, view, scroll, hash }

function notePlace() {
  if (shown) note(`place/${shown.id}`, { scroll: shown.scroll, hash: shown.hash, view: shown.view.state() });
}

// On Back, the browser scrolls before it says that the address has changed. Its scroll event is later.
addEventListener("scroll", () => shown && Object.assign(shown, { scroll: scrollY, hash: location.hash }));
addEventListener("pagehide", notePlace);
document.addEventListener("visibilitychange", notePlace);

export function clearReport() {
  notePlace();
  shown?.view.close();
  shown = undefined;
  main.replaceChildren();
  byId("downloads").hidden = true;
  document.title = title;
}

export function showReport(id, report) {
  const place = noted(`place/${id}`);
  main.innerHTML = report.view; // written by the server's templates, which escape all users' text
  document.title = `${report.asked.claim} · stancetree`;
  if (location.hash) location.replace(location.hash); // or `:target` would not match what is new
  const view = new View(main, place?.view);
  offerDownloads(report, view);
  if (place?.hash === location.hash) {
    scrollTo(0, place.scroll);
  } else if (!location.hash) {
    byId("downloads").focus({ preventScroll: true });
    byId("downloads").scrollIntoView();
  }
  shown = { id, view, scroll: scrollY, hash: location.hash };
}
