// The viewer in a real browser, against the real engine. The parts share one browser.
import "./page/editing.mjs";
import "./page/files.mjs";
import "./page/layout.mjs";
import "./page/looking.mjs";
import "./page/objects.mjs";
import "./page/placing.mjs";
import "./page/random.mjs";
import "./page/running.mjs";
import "./page/states.mjs";
