// With no claim given, the first article's own are offered.

import { byId, element } from "./dom.js";
import { say } from "./progress.js";
import { call } from "./server.js";

export async function findClaims(articles, signal) {
  const article = articles.find(({ error }) => !error);
  if (!article) throw new Error(articles[0].error.message);
  say("Looking for the author’s main points…");
  return { claims: await call("/page/claims", article, signal), from: articles.length > 1 && article.name };
}

export function offerClaims({ claims, from }) {
  const choice = (claim) => {
    const onclick = () => {
      byId("claim").value = claim;
      byId("ask").requestSubmit();
    };
    return element("li", {}, element("button", { type: "button", onclick }, claim));
  };
  byId("claims").querySelector("p").textContent = claims.length
    ? `${from ? `These are from ${from}. ` : ""}Choose one, or type your own above.`
    : `${from || "The article"} asserts nothing of its own. Type a claim above.`;
  byId("claims").querySelector("ul").replaceChildren(...claims.map(choice));
  byId("claims").hidden = false;
  byId("claims").scrollIntoView({ block: "nearest" });
}

export function clearClaims() {
  byId("claims").hidden = true;
}
