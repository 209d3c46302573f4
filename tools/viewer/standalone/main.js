// The page with its own engine, which needs no server.
import { reachEngineBy } from "../page/api.js";
import { element, whileBusy } from "../page/dom.js";
import { plainWords, showMessage } from "../page/messages.js";
import { preferences } from "../page/preferences.js";
import { start } from "../page/start.js";
import { Documents } from "./documents.js";
import { Engine } from "./engine.js";
import { Keeper } from "./keeper.js";
import { connectRuleFiles } from "./rules.js";
import { copyLink } from "./sharing.js";

/** A table that grows is there twice for a moment, and WebAssembly has 4 GiB in all. */
const MEBIBYTES = { least: 16, usual: 1024, most: 1920 };

function memory() {
  const asked = Number(new URLSearchParams(location.search).get("memory")) || MEBIBYTES.usual;
  return Math.round(Math.min(Math.max(asked, MEBIBYTES.least), MEBIBYTES.most));
}

async function startAlone() {
  const engine = new Engine(memory());
  reachEngineBy((target, body) => engine.send(target, body));
  // For the console and the tests, which would otherwise ask the server.
  Object.assign(window, { engine });

  const { library, details, ...parts } = await start();
  const { link } = parts.view;
  const keeper = new Keeper(engine, link);
  const documents = new Documents(parts, keeper);
  engine.oncrash = async (recovery) => {
    keeper.restart(recovery);
    const status = await recovery;
    if (!status) return;
    link.restart(status);
    const rest = status.opening
      ? "Your document is as it was kept"
      : "Your documents are under Patterns";
    showMessage(
      `The engine failed, and was started again. ${rest}, but the undo history is gone.`,
      {
        lasting: true,
      },
    );
  };
  library.onopen = () => whileBusy(documents.list());
  connectRuleFiles(library, link);
  element("sharing").hidden = false;
  element("copy-link").onclick = () => details.finish(() => whileBusy(copyLink(parts.view)));
  await documents.begin(preferences.outlook);
}

whileBusy(startAlone()).catch((error) => {
  showMessage(`This browser could not run the page. ${plainWords(error)}`, { lasting: true });
});
