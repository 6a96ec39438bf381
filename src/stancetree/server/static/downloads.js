// Saving the report that is shown.

import { byId, element, showError } from "./dom.js";
import { call } from "./server.js";

const LONGEST_NAME = 60;

export function offerDownloads({ asked, files }, view) {
  for (const link of byId("downloads").querySelectorAll("a")) {
    const { suffix } = link.dataset;
    link.hidden = !(suffix in files);
    link.onclick = (event) => {
      event.preventDefault();
      asShown(files, view)
        .then((shown) => save(shown[suffix], `${nameFor(asked.claim, files.json)}.${suffix}`))
        .catch(showError);
    };
  }
  byId("downloads").hidden = false;
}

// Files with sentences switched off are written again.
async function asShown(files, view) {
  const off = view.switchedOff();
  return Object.keys(off).length ? call("/page/files", { saved: JSON.parse(files.json), off }) : files;
}

function nameFor(claim, saved) {
  const { source, articles } = JSON.parse(saved);
  const subject = articles ? `${articles.length} articles` : (source?.title ?? source?.location?.replace(/\.\w+$/, ""));
  const words = (text) => [...(text?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")];
  return [claim, subject].map((text) => words(text).slice(0, LONGEST_NAME).join("")).filter(Boolean).join("_");
}

function save(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
