new View(document.querySelector("main"));
