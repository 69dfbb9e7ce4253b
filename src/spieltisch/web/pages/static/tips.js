// Words that come up over the page: explanations, refusals and questions.

import { isWide } from "./layout.js";
import { byId, words } from "./page.js";

const tip = byId("tip");
const toast = byId("toast");
let owner, pinned, fading, toastFading;

function fill(box, text, rule) {
  const [sentence, link] = box.children;
  sentence.textContent = text;
  link.hidden = !rule;
  link.textContent = `${words.rule} ${rule}`;
  link.href = `${byId("table").dataset.rules}#${rule}`;
  box.hidden = false;
}

function show(element) {
  hide();
  if (!element.dataset.tip) return;
  owner = element;
  owner.setAttribute("aria-describedby", "tip");
  fill(tip, element.dataset.tip, element.dataset.rule);
  // Beside a finger, or on a small board, it would cover the places that it names.
  const isAside = Boolean(element.closest("#board")) && (!isWide() || matchMedia("(pointer: coarse)").matches);
  tip.classList.toggle("aside", isAside);
  tip.style.left = tip.style.top = "";
  if (isAside) return;
  const around = element.getBoundingClientRect();
  const left = around.left + (around.width - tip.offsetWidth) / 2;
  const above = around.top - tip.offsetHeight - 6;
  tip.style.left = `${Math.max(4, Math.min(left, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${above < 4 ? around.bottom + 6 : above}px`;
}

function hide() {
  clearTimeout(fading);
  owner?.removeAttribute("aria-describedby");
  owner = undefined;
  pinned = false;
  tip.hidden = true;
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return;
  const element = target.closest("[data-tip]");
  clearTimeout(fading);
  if (tip.contains(target) || element === owner) return;
  // The pause lets the pointer reach the link to the rule.
  const pause = owner?.dataset.rule ? 350 : 0;
  if (element) fading = setTimeout(() => show(element), pause);
  else if (!pinned) fading = setTimeout(hide, pause);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-tip]:focus-visible")) show(target);
  else if (!tip.contains(target) && !pinned) hide();
});

document.addEventListener("click", ({ target, detail }) => {
  if (!toast.contains(target)) toast.hidden = true;
  if (tip.contains(target)) return;
  const element = target.closest("[data-tip]");
  const acts = "a, [data-move], [data-draft], [data-command], [data-look], [data-open-tab], [data-step-to]";
  if (!element || (element.matches(acts) && !element.matches('[aria-disabled="true"]'))) {
    return hide();
  }
  show(element);
  pinned = true;
  if (detail === 0 && element.dataset.rule) tip.lastElementChild.focus();
});

// From the link, the keyboard goes on where it came from.
tip.addEventListener("keydown", (event) => {
  if (["Tab", "Escape"].includes(event.key)) owner?.focus();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") {
    hide();
    toast.hidden = true;
  }
  if (key === "Tab") pinned = false;
});

document.addEventListener("table:painted", () => {
  if (owner && (!owner.isConnected || owner.dataset.tip !== tip.firstChild.textContent)) hide();
});

export function complain(text, rule) {
  fill(toast, text, rule);
  clearTimeout(toastFading);
  toastFading = setTimeout(() => (toast.hidden = true), 5_000 + 60 * text.length);
}

export function ask(question) {
  const dialog = byId("question");
  byId("question-text").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
