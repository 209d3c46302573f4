// The fields beside Play. Enter hands the keys back to the pattern, unless there is a mistake.
import { find, input } from "./dom.js";
import { complain } from "./messages.js";

/** @typedef {import("./player.js").Player} Player */

/**
 * @param {Player} player
 * @param {string} id
 * @param {(value: number) => boolean} set Is false for nonsense, and then shows the old value.
 * @param {string} advice
 */
function connectNumber(player, id, set, advice) {
  const field = input(id);
  const typed = () => Number(field.value.replaceAll(/,(?=\d{3})/g, "").trim() || NaN);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    const text = field.value;
    if (set(typed())) return player.view.canvas.focus();
    field.value = text;
    complain(field, advice);
  });
  field.addEventListener("blur", () => {
    set(typed());
    complain(field, null);
  });
}

/** @param {Player} player */
export function connectTimeFields(player) {
  const speedAdvice = "give a number of steps a second, from 0.1 to 100,000";
  connectNumber(player, "speed", (speed) => player.setSpeed(speed), speedAdvice);
  const stepAdvice = "give a whole number, from 0 to 10,000";
  connectNumber(player, "exponent", (exponent) => player.setExponent(exponent), stepAdvice);

  const field = input("generation");
  find("go", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const generation = field.value.trim();
    player.view.canvas.focus();
    if (generation === "") return;
    player.pause();
    const fail = (/** @type {unknown} */ error) => complain(field, error);
    const outcome = await player.link.command("go", { generation }, { fail });
    if (outcome && !outcome.stopped && field.value.trim() === generation) field.value = "";
  };
  field.addEventListener("blur", () => complain(field, null));
}
