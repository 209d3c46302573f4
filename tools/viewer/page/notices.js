// What the user is told about the outcome of a command, and for how long it stays true.
import { showMessage, showWarnings } from "./messages.js";
import { brief } from "./numbers.js";

/** @typedef {import("./api.js").Outcome} Outcome */
/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./messages.js").Terms} Terms */

/**
 * The offer outlasts later edits, and undoes those too.
 * @param {Link} link
 * @param {Outcome} outcome
 * @returns {Terms}
 */
function undoable(link, { edition_before: to, opening }) {
  return {
    offer: { label: "Undo", run: () => link.command("undo", { to }) },
    holds: (status) => status.edition > to && status.opening === opening && status.undo !== null,
  };
}

/**
 * @param {Link} link
 * @param {string} action
 * @param {Outcome} outcome
 */
export function tellWarnings(link, action, outcome) {
  const { remedy, piece, opening, cautions } = outcome;
  const warnings = outcome.warnings.filter((warning) => !cautions.includes(warning));
  if (remedy === "undo") {
    showWarnings(warnings, undoable(link, outcome));
  } else if (action === "float" || action === "paste") {
    const offer = remedy
      ? { label: "Open it instead", run: () => link.command(remedy) }
      : undefined;
    showWarnings(warnings, { offer, holds: (status) => status.piece?.number === piece?.number });
  } else {
    showWarnings(warnings, {
      lasting: action === "load",
      holds: (status) => status.opening === opening,
    });
  }
}

/**
 * For an edit that reached another generation than the one that was on view.
 * @param {Link} link
 * @param {Outcome} outcome
 * @param {import("./api.js").Count} seen
 */
export function tellLateEdit(link, outcome, seen) {
  const [made, meant] = [outcome.generation, seen].map((generation) => brief(generation));
  showMessage(`Your change waited its turn, and was made at generation ${made}, not ${meant}.`, {
    ...undoable(link, outcome),
    lasting: true,
  });
}

/**
 * Shows what is wrong with running the document, for as long as it is so.
 * @param {Link} link
 * @param {string[]} firstWarnings Those of reading the first document.
 */
export function connectCautions(link, firstWarnings) {
  if (link.status.opening === 0) showWarnings(firstWarnings, { holds: ({ opening }) => !opening });
  let shown = "";
  link.watch(({ cautions }) => {
    const words = `${cautions}`;
    if (words !== shown) showWarnings(cautions, { holds: (now) => `${now.cautions}` === words });
    shown = words;
  });
}
