// A key labels the article in view. The next one shows only after the server has saved the label.

import { showError } from "./dom.js";
import { call } from "./server.js";
import { swapIn } from "./swap.js";

let busy = false;

// A key that is pressed meanwhile is dropped, or it would label an article that was never seen.
async function oneAtATime(step) {
  if (busy) return;
  busy = true;
  await step().catch(showError);
  busy = false;
}

async function turnTo(address) {
  await swapIn(address);
  history.replaceState(null, "", address);
  scrollTo(0, 0);
}

async function label(value) {
  const { coder, item, next } = document.querySelector("main").dataset;
  await call("/labels", { coder, item, label: value }).catch((error) => {
    throw new Error(`Not saved. ${error.message}`);
  });
  await turnTo(next);
}

addEventListener("click", (event) => {
  const [button, link] = [".labels button", "a[rel]"].map((selector) => event.target.closest(selector));
  if (!button && !link) return;
  event.preventDefault();
  if (event.detail < 2 || link) oneAtATime(() => (button ? label(button.value) : turnTo(link.href)));
});

addEventListener("keydown", ({ key, repeat, altKey, ctrlKey, metaKey, target }) => {
  if (repeat || altKey || ctrlKey || metaKey || target.matches("input")) return;
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[key];
  const controls = [...document.querySelectorAll(".labels button, a[rel]")];
  controls.find((own) => (rel ? own.rel === rel : own.getAttribute("aria-keyshortcuts") === key))?.click();
});
