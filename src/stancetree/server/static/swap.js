// Showing another of the server's pages in place of this one's <main>, with no gap between them.

import { send } from "./server.js";

export async function swapIn(address) {
  const response = await send("GET", address);
  if (!response.ok) throw new Error((await response.json()).error.message);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.querySelector("main").replaceWith(page.querySelector("main"));
}
