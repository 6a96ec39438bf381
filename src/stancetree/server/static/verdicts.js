// Asking for each article's verdict, and then for the report on them all. Verdicts are kept, so
// that a comparison goes on from where a cancel or a reload stopped it.

import { Tally, say } from "./progress.js";
import { call } from "./server.js";
import { keep, recall } from "./storage.js";

// An article that breaks the model is named, or it would stop the comparison at every try.
function verdictOn(claim, article, signal) {
  return call("/page/verdict", { claim, article }, signal).catch((error) => {
    if (error.code !== "internal_error") throw error;
    return { name: article.name, input: article.input, error: { code: error.code, message: error.message } };
  });
}

export async function reportOn(claim, articles, signal) {
  const { run, atOnce } = await call("/page/models", undefined, signal);
  const waiting = articles.filter(({ error }) => !error);
  const [tally, answers] = [new Tally(waiting), new Map()];

  async function answerInTurn() {
    for (let article; (article = waiting.shift()); ) {
      const key = article.key && `${run}/${article.key}/${claim}`;
      const known = key && (await recall(key));
      const answer = known ?? (await verdictOn(claim, article, signal));
      if (key && !known && answer.result) await keep(key, answer);
      signal.throwIfAborted();
      answers.set(article, answer);
      tally.add(article, answer, { timed: !known });
    }
  }

  await Promise.all(Array.from({ length: atOnce }, answerInTurn));
  if (answers.size > 1) say("Lining up the arguments…");
  return call("/page/view", { claim, articles: articles.map((article) => answers.get(article) ?? article) }, signal);
}
