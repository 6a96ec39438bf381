// The form: gather a claim and articles, ask for their report, and show it.

const byId = (id) => document.getElementById(id);
const LARGEST_FILE = 50_000_000;

async function base64Of(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over the limit of 50 MB.`);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error(`Cannot read ${file.name}. If it is a folder, drop its files.`));
    reader.readAsDataURL(file);
  });
  return reader.result.split("base64,").at(-1).replace(/^data:$/, "");
}

async function send(method, path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    return await fetch(path, { method, headers, body, signal });
  } catch {
    throw new Error("The server does not answer. Is “stancetree serve” still running?");
  }
}

class Form {
  constructor(form) {
    this.added = new Map(); // from each row of the list to its file or pasted article
    this.asking = new AbortController();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    byId("text").oninput = () => this.nameButton();
    byId("choose").onclick = () => byId("files").click();
    byId("files").onchange = ({ target }) => {
      for (const file of target.files) this.add(file);
      target.value = "";
    };
    byId("another").onclick = () => this.keepPasted();
    byId("example").onclick = ({ target }) => this.tryExample(JSON.parse(target.dataset.example));
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => this.dragged(event));
    }
  }

  dragged(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    for (const file of event.dataTransfer.files) this.add(file);
    byId("submit").focus();
  }

  add(article) {
    const row = document.createElement("li");
    const remove = document.createElement("button");
    Object.assign(remove, { type: "button", textContent: "Remove", ariaLabel: `Remove ${article.name}` });
    remove.onclick = () => {
      this.added.delete(row);
      row.remove();
      this.nameButton();
      byId("text").focus();
    };
    row.append(article.name, remove);
    byId("articles").append(row);
    this.added.set(row, article);
    this.nameButton();
  }

  pasted() {
    const text = byId("text").value;
    const opening = [...text.trim().split("\n", 1)[0].slice(0, 200)];
    const name = opening.slice(0, 60).join("") + (opening.length > 60 ? "…" : "");
    return name ? [{ name, text }] : [];
  }

  keepPasted() {
    const pasted = this.pasted();
    byId("text").value = "";
    for (const article of pasted) this.add(article);
    byId("text").focus();
  }

  articles() {
    return [...this.added.values(), ...this.pasted()];
  }

  nameButton() {
    const { length } = this.articles();
    byId("submit").textContent = length > 1 ? `Compare ${length} articles` : "Explain";
  }

  // The example fills only an empty form, so that it never replaces what someone has typed.
  tryExample({ claim, text }) {
    if (!byId("claim").value && !this.articles().length) {
      byId("claim").value = claim;
      byId("text").value = text;
    }
    this.submit(claim, [{ text }]);
  }

  async submit(claim = byId("claim").value, articles = this.articles()) {
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    const main = document.querySelector("main");
    byId("error").hidden = true;
    byId("status").textContent = `Reading ${articles.length > 1 ? `${articles.length} articles` : "the article"}…`;
    main.ariaBusy = "true";
    try {
      const answer = await this.ask(claim, articles, signal);
      if (!signal.aborted) this.show(answer, main);
    } catch (error) {
      if (!signal.aborted) Object.assign(byId("error"), { hidden: false, textContent: error.message });
    }
    if (signal.aborted) return;
    byId("status").textContent = "";
    main.ariaBusy = null;
  }

  async ask(claim, given, signal) {
    if (!given.length) throw new Error("There is no article. Paste one, or choose a file.");
    const articles = await Promise.all(
      given.map(async (own) => (own instanceof File ? { name: own.name, data: await base64Of(own) } : own)),
    );
    const response = await send("POST", "/page/report", JSON.stringify({ claim, articles }), signal);
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error.message);
    return answer;
  }

  show({ view, files }, main) {
    history.replaceState(null, "", location.pathname);
    main.innerHTML = view; // written by the server's templates, which escape all users' text
    for (const link of byId("downloads").querySelectorAll("a")) {
      const file = files[link.dataset.suffix];
      URL.revokeObjectURL(link.href);
      link.hidden = file === undefined;
      link.href = URL.createObjectURL(new Blob([file]));
    }
    byId("downloads").hidden = false;
    byId("downloads").focus({ preventScroll: true });
    byId("downloads").scrollIntoView();
    startReport();
  }
}

if (byId("ask")) new Form(byId("ask"));
