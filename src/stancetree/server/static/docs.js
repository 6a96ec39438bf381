// The API page's Send buttons.

for (const form of document.querySelectorAll(".api form")) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { method, path } = form.dataset;
    const shown = Object.assign(form.querySelector("pre"), { hidden: false, textContent: "…" });
    try {
      const response = await send(method, path, form.querySelector("textarea")?.value);
      shown.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch (error) {
      shown.textContent = error.message;
    }
  };
}
