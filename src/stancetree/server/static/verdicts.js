// Asking for each article's verdict, and then for the report on them all. Verdicts are kept, so
// that a comparison goes on from where a cancel or a reload stopped it.

import { Tally, say } from "./progress.js";
import { call } from "./server.js";
import { keep, recall } from "./storage.js";

export async function reportOn(claim, articles, signal) {
  const { run, atOnce } = await call("/page/models", undefined, signal);
  const waiting = articles.filter(({ error }) => !error);
  const [tally, answers] = [new Tally(waiting), new Map()];

  async function answerInTurn() {
    for (let article; (article = waiting.shift()); ) {
      const key = article.key && `${run}/${article.key}/${claim}`;
      const known = key && (await recall(key));
      const answer = known ?? (await call("/page/verdict", { claim, article }, signal));
      if (key && !known) await keep(key, answer);
      signal.throwIfAborted();
      answers.set(article, answer);
      tally.add(article, answer, { timed: !known });
    }
  }

  await Promise.all(Array.from({ length: atOnce }, answerInTurn));
  if (answers.size > 1) say("Lining up the arguments…");
  return call("/page/view", { claim, articles: articles.map((article) => answers.get(article) ?? article) }, signal);
}
