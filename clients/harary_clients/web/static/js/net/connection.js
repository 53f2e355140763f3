// One websocket that mends itself. A request made while it is down, or lost on the way, is sent
// when it is back.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const PING_EVERY_MS = 5000;
const LONGEST_SILENCE_MS = 8000;
// Sending any other request twice does no harm.
const NOT_REPEATABLE = new Set([
  "hello",
  "ping",
  "sign_out",
  "assign",
  "set_assignment",
  "hand_in",
]);

/** The server's `error`, or a request that the page could not deliver. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @typedef {object} Listener
 * @property {() => Promise<void>} greet Says `hello`; other requests wait until it is done.
 * @property {(message: any) => void} receive Gets every message, answers included.
 * @property {(online: boolean) => void} status
 */

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #greeted = false;
  #pending = new Map();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #silenceTimer = 0;
  // The server remembers the ids of `play` for ever, so they must differ between visits.
  #idPrefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #requestCount = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_EVERY_MS);
    document.addEventListener("visibilitychange", () => this.#ping());
    addEventListener("offline", () => this.#ping());
  }

  /** Connect, in place of any present connection. */
  open() {
    this.close();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}/ws`));
    this.#expectAnswer();
    socket.onopen = () => this.#greet(socket);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lost();
  }

  /** Disconnect until `open` is called. */
  close() {
    clearTimeout(this.#retryTimer);
    this.#heard();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#greeted = false;
    for (const { message, sent } of this.#pending.values()) {
      if (sent && NOT_REPEATABLE.has(message.type)) this.#refuse(message.id, "offline");
    }
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @param {AbortSignal} [signal] Cancels an `analyse`.
   * @returns {Promise<any>} The answer; an `error` rejects it with a `Refusal`.
   */
  request(type, fields = {}, signal = undefined) {
    const id = `${this.#idPrefix}-${++this.#requestCount}`;
    signal?.addEventListener("abort", () => {
      if (!this.#pending.has(id)) return;
      this.#refuse(id, "cancelled");
      if (this.#greeted) this.#socket.send(JSON.stringify({ type: "cancel", request: id }));
    });
    return new Promise((resolve, reject) => {
      const request = { message: { ...fields, type, id }, resolve, reject, sent: false };
      this.#pending.set(id, request);
      if (this.#greeted || type === "hello") this.#send(request);
    });
  }

  async #greet(socket) {
    try {
      await this.#listener.greet();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (socket === this.#socket) this.#lost();
      return;
    }
    this.#greeted = true;
    this.#retryMs = FIRST_RETRY_MS;
    for (const request of this.#pending.values()) this.#send(request);
    this.#listener.status(true);
  }

  #send(request) {
    request.sent = true;
    this.#socket.send(JSON.stringify(request.message));
  }

  #receive(message) {
    this.#heard();
    const request = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (message.type === "error") request?.reject(new Refusal(message));
    else request?.resolve(message);
    this.#listener.receive(message);
  }

  #refuse(id, code) {
    this.#pending.get(id).reject(new Refusal({ code, message: code }));
    this.#pending.delete(id);
  }

  #lost() {
    this.close();
    this.#listener.status(false);
    // The spread keeps a whole class from knocking at once after a restart.
    this.#retryTimer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /** After a closed lid or lost wifi, a dead socket still looks open: only silence shows it. */
  #ping() {
    if (!this.#greeted) return;
    this.#expectAnswer();
    this.request("ping").catch(() => {});
  }

  #expectAnswer() {
    this.#silenceTimer ||= setTimeout(() => this.#lost(), LONGEST_SILENCE_MS);
  }

  #heard() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }
}
