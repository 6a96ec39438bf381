// The limits, names and example that the server wrote into the form.

import { byId } from "./dom.js";

export const settings = JSON.parse(byId("ask").dataset.settings);
