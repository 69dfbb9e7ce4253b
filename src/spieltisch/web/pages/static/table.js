// The table page: it turns clicks into requests. docs/contributing.md lists the attributes.

import "./alerts.js";
import "./coach.js";
import { goLive, request } from "./connection.js";
import "./keyboard.js";
import { isWide } from "./layout.js";
import "./log.js";
import "./marks.js";
import "./notes.js";
import { all, byId, page, settle } from "./page.js";
import "./seats.js";
import { setting } from "./settings.js";
import { ask, complain } from "./tips.js";
import "./viewport.js";

const LOOKS = "[data-draft], [data-open-tab], [data-look], [data-at], [data-step-to], [data-more-lines]";
const ACTS = "[data-move], [data-command]";
const MORE_LINES = 300;

let acting = false;

/** A small screen has room for one thing, so it returns to the decision when the player takes it up. */
const toTheDecision = () => (isWide() ? {} : { tab: "" });

/** Between a game and its plan, whoever holds a shared screen is not asked again. It works once. */
function keepTheScreen(address) {
  sessionStorage.setItem("holder", JSON.stringify({ address, seat: page.state.seat }));
}

function takeTheScreen() {
  const { address, seat = null } = JSON.parse(sessionStorage.getItem("holder")) ?? {};
  sessionStorage.removeItem("holder");
  if (address === location.pathname && seat !== null) look({ seat });
}

export const play = (action) => command("move", { action });
export const setDraft = (draft) => look({ draft: String(draft) });

export async function look(changes) {
  const { error } = await request("look", {}, changes);
  if (error) complain(error);
}

/** A jump to another moment is a place that Back returns from; a step within the history is not. */
export function go(changes, isStep = false) {
  const { at } = page.state;
  if ("at" in changes && changes.at !== at && (at === null || !isStep)) history.pushState(null, "");
  return look(changes);
}

// What happened since the last turn is drawn only while it is unfolded.
document.addEventListener("toggle", ({ target }) => target.id === "since" && look({ missed: target.open }), true);

addEventListener("popstate", ({ state }) => state && look(state));

/** Says whether it went through. While one is under way, further ones are dropped. */
export async function command(name, payload = {}, question = undefined) {
  if (acting) return false;
  acting = true;
  try {
    const asked = { version: Number(byId("table").dataset.version), ...payload };
    if (question && !(await ask(question))) return false;
    const changes = name === "move" ? toTheDecision() : {};
    let answer = await request(name, { warnings: setting("warnings"), ...asked }, changes);
    if (answer.confirm) {
      if (!(await ask(answer.confirm))) return false;
      answer = await request(name, { ...asked, confirmed: true }, changes);
    }
    if (answer.error) complain(answer.error, answer.rule);
    if (answer.go && name === "plan") keepTheScreen(answer.go.split("?")[0]);
    if (answer.go) location.assign(answer.go);
    return !answer.error;
  } finally {
    acting = false;
  }
}

/** People type on while a line is on its way, so the field is free at once. */
async function say(field) {
  const text = field.value;
  field.value = "";
  const { error } = await request("chat", { text });
  if (!error) return;
  complain(error);
  field.value = `${text} ${field.value}`.trim();
}

/** A field named `order.ceiling` goes into the payload's `order`. */
function act({ dataset }, fields = {}) {
  if (dataset.move) return play({ ...JSON.parse(dataset.move), ...fields });
  const payload = JSON.parse(dataset.payload ?? "{}");
  for (const [name, value] of Object.entries(fields)) {
    const [outer, inner] = name.split(".");
    payload[outer] = inner ? { ...payload[outer], [inner]: value } : value;
  }
  return command(dataset.command, payload, dataset.ask);
}

function changesFrom(control) {
  const { dataset } = control;
  const takesUp = control.matches("#sheet [data-draft], #log [data-at], #earlier");
  const changes = { ...(takesUp && toTheDecision()), ...JSON.parse(dataset.look ?? "{}") };
  if (dataset.draft !== undefined) changes.draft = dataset.draft;
  if (dataset.openTab) changes.tab = dataset.openTab;
  if (dataset.stepTo) changes.at = page[dataset.stepTo];
  if (dataset.at) changes.at = Number(dataset.at);
  if (dataset.moreLines) changes.lines = Math.min(all("#log li").length + MORE_LINES, dataset.moreLines);
  return changes;
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#leave-plan")) keepTheScreen(byId("leave-plan").pathname);
  const control = event.target.closest(`${LOOKS}, ${ACTS}, [aria-disabled="true"], .term`);
  if (!control || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  // By the second click of a double click, another move may lie under the pointer.
  const repeated = event.detail > 1;
  if (control.matches("form")) {
    if (repeated && event.target.closest("button")?.type === "submit") event.preventDefault();
    return;
  }
  event.preventDefault();
  if (control.matches('[aria-disabled="true"], .term')) return;
  if (!control.matches(ACTS)) go(changesFrom(control), "stepTo" in control.dataset);
  else if (!repeated) act(control);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(ACTS)) return;
  event.preventDefault();
  if (form.id === "chat") return say(form.elements.text);
  const fields = {};
  for (const [name, value] of new FormData(form, event.submitter)) {
    fields[name] = ["number", "range"].includes(form.elements[name].type) ? Number(value) : value;
  }
  if ((await act(form, fields)) && form.dataset.command) form.reset();
});

settle(true);
goLive();
takeTheScreen();
