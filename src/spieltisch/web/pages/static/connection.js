// Requests go by HTTP, one at a time. The socket brings what others have changed.

import { byId, page, paint, words } from "./page.js";

// The server speaks more often than this, so a page asks only when something is amiss.
const HEARTBEAT = 15_000;
const PATIENCE = 8_000;
const REQUEST_PATIENCE = 60_000;

let socket, silence, retry, nextBeat;
let failures = 0;
let epoch = 0;
let pending = 0;
let leaving = false;
let queue = Promise.resolve();

/** Gives the server's answer: the page drawn again, or `go`, `confirm` or `error`. */
export function request(name, payload = {}, changes = {}) {
  const asked = { version: page.state.version, ...payload };
  pending += 1;
  epoch += 1;
  byId("table").setAttribute("aria-busy", "true");
  report();
  const slow = setTimeout(() => document.body.classList.add("waiting"), 300);
  const answer = queue.then(() => post(name, asked, changes));
  const painting = answer.then((drawing) => {
    leaving = Boolean(drawing.go);
    if (drawing.regions) paint(drawing, { mine: true, moved: name === "move" });
  });
  queue = painting.catch(reportError).finally(() => {
    clearTimeout(slow);
    pending -= 1;
    if (pending) return;
    document.body.classList.remove("waiting");
    byId("table").setAttribute("aria-busy", "false");
    report();
  });
  return answer;
}

async function post(name, payload, changes) {
  try {
    const response = await fetch(`do/${name}`, {
      method: "POST",
      headers: { "X-CSRFToken": byId("language").elements.csrfmiddlewaretoken.value },
      body: JSON.stringify({ state: { ...page.state, ...changes }, payload }),
      signal: AbortSignal.timeout(REQUEST_PATIENCE),
    });
    const answer = await response.json();
    return response.ok ? answer : { error: answer.message };
  } catch {
    return { error: { move: words.unsentMove, chat: words.unsentChat }[name] ?? words.unsent };
  }
}

function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  if (!message.busy) silence ??= setTimeout(drop, PATIENCE);
}

function report() {
  const { revision, state } = page;
  send(pending ? { busy: true } : { revision, epoch, state, language: document.documentElement.lang });
}

const heartbeat = () => send({});

function connect() {
  clearTimeout(retry);
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  silence = setTimeout(drop, PATIENCE);
  socket.binaryType = "arraybuffer";
  socket.onopen = report;
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    const { epoch: drawnFor, present, gone, update } = JSON.parse(new TextDecoder().decode(data));
    clearTimeout(silence);
    silence = undefined;
    clearTimeout(nextBeat);
    nextBeat = setTimeout(heartbeat, HEARTBEAT);
    failures = 0;
    showLink(true);
    if (gone && !pending && !leaving) location.reload();
    if (present) document.dispatchEvent(new CustomEvent("table:present", { detail: present }));
    if (update && drawnFor === epoch && !pending) paint(update);
  };
}

// A phone that slept keeps a socket that only looks open, so silence counts as a loss.
function drop() {
  clearTimeout(silence);
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }
  showLink(false);
  page.revision = -1; // after a restart or a restore, the same revision may look different
  page.state.digests = {};
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 5_000));
}

function showLink(live) {
  byId("offline").hidden = live;
  byId("table").dataset.live = live;
}

const check = () => (socket ? heartbeat() : connect());

export function goLive() {
  connect();
  addEventListener("online", check);
  // A browser may keep the whole page for Back, with the hand of whoever held the screen then.
  addEventListener("pagehide", () => (document.body.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("offline", drop);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
