// The list of uploads under the form. They are read one after another, as soon as they are listed.

import { byId, count, element, showError } from "./dom.js";
import { settings } from "./settings.js";
import { needsColumn, newUpload, read } from "./uploads.js";

const MOST_NAMED = 5;

export class UploadList {
  // `edited` is called when the reader changes the list, and `counted` when an upload has been read.
  constructor({ edited, counted }) {
    Object.assign(this, { edited, counted, uploads: [], rows: new Map(), reading: Promise.resolve() });
  }

  show(uploads) {
    this.uploads = uploads;
    this.rows = new Map(uploads.map((upload) => [upload, this.rows.get(upload) ?? this.row(upload)]));
    byId("articles").replaceChildren(...this.rows.values());
    this.counted();
    this.allRead().catch(showError);
  }

  change(uploads) {
    this.show(uploads);
    this.edited();
  }

  // What failed because the server was gone is tried again.
  allRead() {
    const readRest = async () => {
      for (let upload; (upload = this.uploads.find(({ articles }) => !articles)); ) {
        const status = this.rows.get(upload).querySelector("span.small");
        const isListed = () => this.rows.has(upload);
        await read(upload, { progressed: (message) => (status.textContent = message), isListed });
        if (!isListed()) continue;
        this.describe(upload, this.rows.get(upload));
        this.counted();
      }
    };
    return (this.reading = this.reading.then(readRest, readRest));
  }

  row(upload) {
    const row = byId("upload").content.firstElementChild.cloneNode(true);
    row.querySelector(".name").textContent = upload.name;
    const remove = Object.assign(row.querySelector(".remove"), { ariaLabel: `Remove ${upload.name}` });
    remove.onclick = () => {
      this.change(this.uploads.filter((other) => other !== upload));
      byId("text").focus();
    };
    const [column, again] = row.querySelector(".column").children;
    again.onclick = () => {
      const retried = newUpload({ ...upload, articles: undefined, textColumn: column.value.trim() });
      this.change(this.uploads.map((other) => (other === upload ? retried : other)));
    };
    column.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      again.click();
    };
    this.describe(upload, row);
    return row;
  }

  describe(upload, row) {
    const { articles, leftOut = [] } = upload;
    const causes = (articles ?? []).filter(({ error }) => error).map(causeOf);
    const problems = causes.slice(0, MOST_NAMED);
    if (causes.length > MOST_NAMED) problems.push(`And ${causes.length - MOST_NAMED} more that cannot be read.`);
    if (leftOut.length) {
      const more = leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : "";
      problems.push(`Left out, as not article files: ${leftOut.slice(0, MOST_NAMED).join(", ")}${more}.`);
    }
    row.querySelector("span.small").textContent = articles ? size(articles, causes.length) : "Reading…";
    row.querySelector(".problems").replaceChildren(...problems.map((problem) => element("li", {}, problem)));
    row.querySelector(".column").hidden = !needsColumn(upload);
  }
}

function size({ length }, failed) {
  if (length > settings.mostArticles) return `over ${count(settings.mostArticles, "article")}`;
  return length > 1 ? count(length - failed, "article") : "";
}

function causeOf({ name, error: { message } }) {
  return message.includes(name) ? message : `${name}: ${message}`;
}
