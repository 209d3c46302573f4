import { find } from "../page/dom.js";

/** @typedef {import("./worker.js").News} News */
/**
 * @typedef {object} Errand
 * @property {string} target
 * @property {string | Blob} body
 * @property {(response: Response | Promise<Response>) => void} settle
 */

/**
 * @param {string} text
 * @param {number} status
 */
export const responseOf = (text, status = 200) => new Response(text, { status });

/** One engine in its worker, and the requests that wait for it. After a crash it refuses all. */
export class Thread {
  /**
   * On a crash, it may withdraw the waiting requests before they are refused.
   * @type {(news: News) => void}
   */
  onnews = () => {};
  /** @type {Errand[]} */
  #waiting = [];
  /** @type {Errand | null} */
  #running = null;
  #failure = "";
  #frame;
  #port;
  #mebibytes;

  /** @param {number} mebibytes */
  constructor(mebibytes) {
    this.#mebibytes = mebibytes;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#hear(data);
    const model = find("engine-frame", HTMLTemplateElement).content.children[0];
    const frame = /** @type {HTMLIFrameElement} */ (document.importNode(model));
    frame.onload = () => frame.contentWindow?.postMessage(null, "*", [port2]);
    document.body.append(frame);
    this.#frame = frame;
  }

  /**
   * @param {string} target
   * @param {string | Blob} body
   * @returns {Promise<Response>}
   */
  send(target, body = "") {
    return new Promise((settle) => {
      this.#waiting.push({ target, body, settle });
      this.#proceed();
    });
  }

  /**
   * Takes away the waiting requests that pass the test, for the caller to settle.
   * @param {(errand: Errand) => boolean} test
   */
  withdraw(test) {
    const taken = this.#waiting.filter(test);
    this.#waiting = this.#waiting.filter((errand) => !taken.includes(errand));
    return taken;
  }

  /** Ends the jump or analysis in progress. */
  cancel() {
    if (this.#running) this.#port.postMessage("cancel");
  }

  #proceed() {
    if (this.#failure) {
      for (const { settle } of this.#waiting.splice(0)) settle(responseOf(this.#failure, 500));
    }
    if (this.#running) return;
    this.#running = this.#waiting.shift() ?? null;
    if (!this.#running) return;
    const { target, body } = this.#running;
    this.#port.postMessage({ target, body, mebibytes: this.#mebibytes });
  }

  /** @param {News} news */
  #hear(news) {
    const { reply, crash } = news;
    if (crash) {
      this.#port.close();
      this.#frame.remove();
      this.#failure = `the engine failed (${crash})`;
    }
    this.onnews(news);
    if (!reply && !crash) return;
    this.#running?.settle(
      reply
        ? new Response(reply.bytes, {
            status: reply.status,
            headers: { "Content-Type": reply.type },
          })
        : responseOf(this.#failure, 500),
    );
    this.#running = null;
    this.#proceed();
  }
}
