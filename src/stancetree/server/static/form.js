// The form. What it holds is a draft: { claim, text, uploads }, the last as their ids.

import { byId, count } from "./dom.js";
import { onChoice, onDrop } from "./drops.js";
import { settings } from "./settings.js";
import { UploadList } from "./upload-list.js";
import { newUpload, pastedArticle } from "./uploads.js";

export const EMPTY = { claim: "", text: "", uploads: [] };

export class Form {
  constructor({ edited, submitted }) {
    this.list = new UploadList({ edited, counted: () => this.nameButton() });
    byId("claim").oninput = edited;
    byId("text").oninput = () => {
      this.nameButton();
      edited();
    };
    byId("ask").onsubmit = (event) => {
      event.preventDefault();
      submitted(this.draft());
    };
    byId("another").onclick = () => this.keepPasted();
    byId("example").onclick = () => submitted(this.example());
    const take = (given) => this.take(given);
    onDrop(take);
    onChoice(byId("choose"), byId("files"), take);
    onChoice(byId("choose-folder"), byId("folder"), take);
  }

  draft() {
    return { claim: byId("claim").value, text: byId("text").value, uploads: this.list.uploads.map(({ id }) => id) };
  }

  fill({ claim, text }, uploads) {
    byId("replace").close();
    byId("claim").value = claim;
    byId("text").value = text;
    this.list.show(uploads);
  }

  // A draft's articles, once its uploads are read. Those from uploads have a `key` that lasts.
  async articlesOf({ text, uploads }) {
    await this.list.allRead();
    const found = this.list.uploads
      .filter(({ id }) => uploads.includes(id))
      .flatMap(({ id, articles }) => articles.map((article, place) => ({ ...article, key: `${id}/${place}` })));
    if (text.trim()) found.push(pastedArticle(text));
    if (!found.length) throw new Error("There is no article. Paste one, or choose a file.");
    if (found.length > settings.mostArticles) {
      throw new Error(`This page compares up to ${settings.mostArticles} articles. For more, use “stancetree batch”.`);
    }
    return found;
  }

  size() {
    const readable = ({ articles }) => articles?.filter(({ error }) => !error).length ?? 1;
    return this.list.uploads.reduce((sum, upload) => sum + readable(upload), byId("text").value.trim() ? 1 : 0);
  }

  nameButton() {
    byId("submit").textContent = this.size() > 1 ? `Compare ${count(this.size(), "article")}` : "Explain";
  }

  async take(given) {
    const choice = this.size() ? await replaceOrAdd(given, this.size()) : "add";
    if (!choice) return;
    if (choice === "replace") byId("text").value = "";
    this.list.change([...(choice === "add" ? this.list.uploads : []), ...given.map(newUpload)]);
    byId("submit").focus();
  }

  keepPasted() {
    const { value } = byId("text");
    byId("text").focus();
    if (!value.trim()) return;
    const article = pastedArticle(value);
    byId("text").value = "";
    this.list.change([...this.list.uploads, newUpload({ name: article.name, articles: [article] })]);
  }

  // The example fills only an empty form, so that it never replaces what someone has typed.
  example() {
    if (!byId("claim").value && !this.size()) this.fill(settings.example, []);
    return { ...EMPTY, ...settings.example };
  }
}

function replaceOrAdd([first, ...rest], held) {
  const dialog = byId("replace");
  const named = rest.length ? `${first.name} and ${rest.length} more` : first.name;
  dialog.querySelector("p").textContent = `You gave ${named}, and the form already has ${count(held, "article")}.`;
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
