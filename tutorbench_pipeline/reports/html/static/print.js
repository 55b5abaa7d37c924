// Paper holds the whole view: what is folded is opened for printing, and tables are fitted to the sheet.

/** What to fold again afterwards. Null unless the page is being printed. */
let unfoldedToPrint = null;

addEventListener("beforeprint", () => {
  unfoldedToPrint ??= [...document.querySelectorAll("details:not([open])")];
  unfoldedToPrint.forEach(unfold);
  fitTablesToPaper();
});

addEventListener("afterprint", () => {
  for (const details of unfoldedToPrint ?? []) details.open = false;
  unfoldedToPrint = null;
  fitTables();
});

const fitTablesToScreen = () => unfoldedToPrint || fitTables();
addEventListener("resize", fitTablesToScreen);
// This event doesn't bubble, and what was folded is built only after it has been captured.
addEventListener("toggle", () => requestAnimationFrame(fitTablesToScreen), true);
