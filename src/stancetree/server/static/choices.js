// A study's form is sent as soon as a choice in it changes.

const form = document.querySelector(".choices");

form.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  const value = target.name === "column" && target.closest(".filter").querySelector("[name=value]");
  if (value) value.value = ""; // it belonged to the last column
  form.requestSubmit();
});

// After Back, the browser shows the choice that led away from this page, and not this page's own.
addEventListener("pageshow", () => setTimeout(() => form.reset()));
