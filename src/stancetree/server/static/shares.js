// The shares are counted again whenever a coder has saved a label.

import "./choices.js";
import { call } from "./server.js";
import { swapIn } from "./swap.js";

const BETWEEN_CHECKS = 3000;

async function follow() {
  if (document.hidden || document.querySelector(":popover-open")) return;
  if ((await call("/labels/version")) !== document.querySelector("main").dataset.version) await swapIn(location.href);
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, BETWEEN_CHECKS));
  await follow().catch(() => {}); // the server may only be restarting
}
