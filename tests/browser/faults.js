// What is wrong with the table as it stands on the screen. The argument is the least size of a place.
async (leastPlace) => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const { page } = await import("/static/page.js");
  const faults = new Set();
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) =>
    element.id ? `#${element.id}` : `#${element.closest("[id]")?.id} ${[element.localName, ...element.classList].join(".")}`;
  const note = (element, fault) => faults.add(`${name(element)} ${fault}`);

  const isReached = (element) => {
    const { x, y, width, height } = box(element);
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return element.contains(top) || (element.closest("#board") && top?.closest("#board"));
  };
  const inSight = (element) => {
    const own = box(element);
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (outer.closest("#board") || getComputedStyle(outer).overflow === "visible") continue;
      const { left, right, top, bottom } = box(outer);
      if (own.left < left - 1 || own.right > right + 1 || own.top < top - 1 || own.bottom > bottom + 1) return false;
    }
    return isReached(element);
  };

  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || document.body.scrollHeight > innerHeight + 1) faults.add("the page overflows");

  // A name may end in an ellipsis, and so may the folded line of a lesson.
  const MAY_BE_CUT = "svg, svg *, .visually-hidden, .visually-hidden *, #artwork, #viewport, #latest, #latest *, input, select, textarea";
  for (const element of all(`body *:not(${MAY_BE_CUT}, #board, #effects, #effects *)`)) {
    const { overflowX, overflowY, textOverflow } = getComputedStyle(element);
    const tooWide = element.scrollWidth > element.clientWidth + 1;
    const tooHigh = element.scrollHeight > element.clientHeight + 2;
    const cuts = (overflow) => ["hidden", "clip"].includes(overflow);
    const isName = element.matches("bdi, :has(> bdi), #fold span") && textOverflow === "ellipsis";
    if (!element.clientWidth || isName) continue;
    if (tooWide && element.matches("#sheet, #beside, .panel, #head, #history, #on-top, #coach-text, .bar, .tool, .button")) {
      note(element, `is ${element.scrollWidth - element.clientWidth} px too wide`);
    } else if ((tooWide && cuts(overflowX)) || (tooHigh && cuts(overflowY))) note(element, "is cut off");
  }

  if (matchMedia("(pointer: coarse)").matches) {
    const CONTROLS = 'button:not(.term), a.button, summary, select, textarea, input, [role="button"]:not(#board *)';
    for (const control of all(CONTROLS)) {
      const target = control.closest("label") ?? control;
      const height = target.offsetHeight ?? box(target).height;
      if (height < 40) note(control, `is ${Math.round(height)} px high`);
    }
  }
  if (document.body.classList.contains("menu-open")) return [...faults];

  for (const part of all("#prompt, #tabs button, #shortcuts button, #history button, #on-top .button")) {
    if (!inSight(part)) note(part, "is out of sight");
  }
  if (page.state.tab) return [...faults];

  // A lesson scrolls to what it points at. Elsewhere, nobody has scrolled yet.
  const isLesson = all("#coach").length > 0;
  if (parseFloat(getComputedStyle(root).fontSize) >= 32) {
    const sheet = document.getElementById("sheet");
    if (shown(sheet) && sheet.clientHeight < 120) note(sheet, `is ${sheet.clientHeight} px high`);
    return [...faults];
  }
  if (!isLesson) document.getElementById("sheet").scrollTop = 0;
  const main = all(isLesson ? "#coach [data-main], .pointed-at:is(button, a, input, [role=button], #board *)" : "[data-main]");
  const isAsked = all("#on-top .button").length > 0;
  if (!isAsked) for (const control of main) if (!inSight(control)) note(control, "is out of sight");
  if (page.deciding && !page.tapsBoard && !main.length) faults.add("no control is the main one");

  const targets = all("#board [data-place]:is([data-move], [data-draft]):not([aria-disabled])");
  const pointed = all("#board .pointed-at[data-place]");
  if (page.tapsBoard || pointed.length || (targets.length && page.deciding && !main.length)) {
    const places = pointed.length ? pointed : targets;
    if ((pointed.length || !isLesson) && !places.some(inSight)) faults.add("no place to tap is in sight");
    const least = Math.min(...places.map((place) => Math.min(box(place).width, box(place).height)));
    if (least < leastPlace) faults.add(`a place is ${least.toFixed(1)} px across`);
  }
  const [viewport] = all("#viewport");
  if (viewport && innerHeight < 400 && box(viewport).height < innerHeight) faults.add("the board lacks the full height");
  return [...faults];
}
