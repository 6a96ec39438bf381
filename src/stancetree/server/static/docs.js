// The API page's Send buttons.

import { send } from "./server.js";

for (const form of document.querySelectorAll(".api form")) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { method, path } = form.dataset;
    form.querySelector(".answer").textContent = "This server’s answer";
    const shown = Object.assign(form.querySelector("pre"), { textContent: "…" });
    try {
      const response = await send(method, path, form.querySelector("textarea")?.value);
      shown.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch (error) {
      shown.textContent = error.message;
    }
  };
}
