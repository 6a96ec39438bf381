import { View } from "./view.js";

new View(document.querySelector("main"));
