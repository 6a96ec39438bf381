// Work under way: each verdict as it comes, and the time that is left.

import { byId, count, element } from "./dom.js";
import { settings } from "./settings.js";

const bar = byId("progress").querySelector("progress");

export function say(message, { working = true } = {}) {
  byId("progress").hidden = false;
  byId("status").textContent = message;
  byId("cancel").hidden = bar.hidden = !working;
  bar.removeAttribute("value");
}

export function clearProgress() {
  byId("progress").hidden = true;
  byId("status").textContent = "";
  clearVerdicts();
}

export function clearVerdicts() {
  byId("verdicts").replaceChildren();
  byId("verdicts").classList.remove("expected");
}

// The time left goes by the length of the articles, and by the speed so far.
export class Tally {
  constructor(articles) {
    Object.assign(this, { whole: articles.length, done: 0, started: performance.now(), timed: 0 });
    this.waiting = articles.reduce((sum, { document }) => sum + document.text.length, 0);
    this.show();
    byId("verdicts").classList.toggle("expected", this.whole > 1);
    byId("progress").scrollIntoView({ block: "nearest" });
  }

  add({ name, document }, { result }, { timed }) {
    this.done += 1;
    this.waiting -= document.text.length;
    if (timed) this.timed += document.text.length;
    if (this.whole === 1) return;
    const label = result ? settings.labels[result.stance] : "cannot be read";
    const sign = element("span", { className: `sign ${result?.stance}`, hidden: !result });
    byId("verdicts").prepend(element("li", {}, element("span", {}, name), element("span", {}, label, " ", sign)));
    this.show();
  }

  show() {
    if (this.whole === 1) return say("Reading the article…");
    const seconds = ((performance.now() - this.started) / 1000) * (this.waiting / this.timed);
    const left = seconds < 55 ? count(5 * Math.ceil(seconds / 5), "second") : count(Math.round(seconds / 60), "minute");
    say(`Read ${this.done} of ${count(this.whole, "article")}.${this.timed && this.waiting ? ` About ${left} left.` : ""}`);
    bar.value = this.done / this.whole;
  }
}
