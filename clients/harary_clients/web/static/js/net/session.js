// Who this tab is on the server, and what the server has told it about the lobby.

import { currentRoute } from "../router.js";
import { recall, remember } from "../storage.js";
import { Connection, Refusal } from "./connection.js";

/** @typedef {{name?: string, code?: string, join_code?: string, secret?: string}} SignIn */

export const session = {
  /** @type {"connecting" | "online" | "offline" | "replaced"} */
  status: "connecting",
  /** @type {string | null} */
  name: null,
  /** @type {"guest" | "player" | "teacher"} */
  role: "guest",
  /** @type {"name" | "join_code" | "code"} What a newcomer must give. */
  needs: "name",
  /** @type {any} The latest `lobby`, for those who may see it. */
  lobby: null,
  /** @type {Refusal | null} Why the last name or token stopped working. */
  dismissal: null,
};

const FEATURES = ["ready", "undo_consent", "race_progress", "lasting_challenges"];

const events = new EventTarget();
const connection = new Connection({ greet, receive, status });
const inherited = currentRoute().screen === "teacher" ? null : recall("credentials");
/** @type {{token?: string, secret?: string}} */
let credentials = recall("credentials", "sessionStorage") ?? inherited ?? {};
/** @type {{fields: SignIn, resolve: Function, reject: Function} | null} */
let attempt = null;

export const connect = () => connection.open();
export const request = connection.request.bind(connection);

/**
 * Listen to one type of message from the server, to "status", or to "online".
 * @param {string} type
 * @param {(message: any) => void} listener
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function on(type, listener, signal) {
  events.addEventListener(type, (/** @type {any} */ event) => listener(event.detail), { signal });
}

/**
 * Come back under a name, with a personal code, or as the teacher. A refusal changes nothing.
 * @param {SignIn} fields
 * @returns {Promise<void>}
 */
export function signIn(fields) {
  return new Promise((resolve, reject) => {
    attempt = { fields: { secret: credentials.secret, ...fields }, resolve, reject };
    connection.open();
  });
}

/** @returns {boolean} */
export function maySeeLobby() {
  return session.role !== "guest" || session.needs === "name";
}

/** @returns {boolean} Whether the teacher's switch lets this user ask the engine. */
export function allowsAnalysis() {
  return session.role === "teacher" || session.lobby?.analysis !== false;
}

export async function signOut() {
  // A shared computer must be able to forget its user even when the server is out of reach.
  if (session.name && session.status === "online") await request("sign_out").catch(() => {});
  forgetUser();
}

function forgetUser() {
  keep({});
  connection.open();
}

/** The teacher's secret stays in its tab, so that another tab can be a student. */
function keep(fresh) {
  if (!fresh.secret && !credentials.secret) remember("credentials", fresh);
  remember("credentials", fresh, "sessionStorage");
  credentials = fresh;
}

async function greet() {
  if (attempt) {
    const refusal = await hello(attempt.fields);
    const { resolve, reject } = attempt;
    attempt = null;
    if (!refusal) return resolve();
    reject(refusal);
  }
  const refusal = await hello(credentials);
  if (!refusal) return;
  // Only what is refused for good is forgotten: a busy server may take the token next time.
  if (["limit", "storage", "internal"].includes(refusal.code)) throw refusal;
  session.dismissal = refusal;
  keep({ secret: refusal.code === "bad_secret" ? undefined : credentials.secret });
  const again = await hello(credentials);
  if (again) throw again;
}

/** @returns {Promise<Refusal | null>} */
async function hello(fields) {
  try {
    const greeting = { protocol: 1, features: FEATURES, ...fields };
    const { token, name, role, needs } = await request("hello", greeting);
    if (token || fields.secret) keep({ token: token || undefined, secret: fields.secret });
    Object.assign(session, { name, role, needs }, name && { dismissal: null });
    return null;
  } catch (error) {
    if (error.code === "offline") throw error;
    return error;
  }
}

function receive(message) {
  if (message.type === "lobby") session.lobby = message;
  if (message.type === "error" && message.id == null) {
    if (message.code === "replaced") standAside();
    if (message.code === "removed" || message.code === "bad_code") {
      session.dismissal = new Refusal(message);
      forgetUser();
    }
  }
  emit(message.type, message);
}

/** Another tab or device has this player now. Whichever the user turns to takes over. */
function standAside() {
  connection.close();
  session.status = "replaced";
  emit("status");
  addEventListener("focus", () => session.status === "replaced" && connect(), { once: true });
}

function status(online) {
  session.status = online ? "online" : "offline";
  if (online && maySeeLobby()) request("get_lobby", { follow: true });
  else if (online) session.lobby = null;
  emit("status");
  if (online) emit("online");
}

function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}
