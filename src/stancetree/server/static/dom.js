// Making and finding elements. Users' text only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Show a failure where the reader is looking, or with no error, clear the last one.
export function showError(error) {
  Object.assign(byId("error"), { hidden: !error, textContent: error?.message ?? "" });
  if (error) byId("error").scrollIntoView({ block: "nearest" });
}
