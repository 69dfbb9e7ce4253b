// Shows moves as they happen, from the cues of cues.py.

import { all, byId } from "/static/page.js";
import * as sounds from "./sounds.js";
import { FLIGHT, around, fly, holdBack, ripple, show, sighted, spots } from "./travel.js";

const MOST_CUES = 10;
const MOST_COINS = 8;

/** Where things were before the page was updated, and where they are now. */
let before, after;
let taken, aimed;

const use = (picture) => `<use href="#sal-${picture}"/>`;
const spot = (name) => document.querySelector(`[data-spot="${name}"]`);
const cell = (name) => (name ? sighted(byId(`sal-${name}`).querySelector(".sal-ring")) : undefined);
const seat = (number) => after[`mat-${number}`] ?? after[`seat-${number}`];
const seconds = (milliseconds) => milliseconds / 1000;

/** A copy of what now lies on the spot flies there. */
function arrive(name, from, at, options) {
  if (!from || !after[name]) return;
  holdBack([spot(name)], at + FLIGHT);
  fly(spot(name).innerHTML, from, after[name], at, options);
}

/** A conde or a plague comes to its `place` on the cell. Says when. */
function land(cue, at, mark, place) {
  const to = cell(cue.cell);
  if (aimed === cue.cell || !to) return at;
  holdBack(all(`#sal-${cue.cell} > ${mark}`), at + FLIGHT);
  const from = cell(cue.origin) ?? seat(cue.seat) ?? around(to, 2 * to.width);
  fly(cue.picture, around(from, to.width / 2), place(to), at, { lift: 3 });
  return at + FLIGHT;
}

/** Each starts `at` a time, and says when the next may. */
const SHOWS = {
  refill({ spaces }, at) {
    spaces.forEach((space, n) => {
      const top = after[`layer-0-${space}`];
      arrive(`layer-0-${space}`, after.pile ?? (top && new DOMRect(-top.width, top.y, top.width, top.height)), at + 90 * n);
      sounds.knock(seconds(at + FLIGHT + 90 * n));
    });
    return at + FLIGHT;
  },
  card(cue, at) {
    const own = before[`purse-${cue.seat}`] && before[`card-${cue.value}`];
    arrive(`played-${cue.seat}-${cue.value}`, own ?? seat(cue.seat), at, { height: 140, lift: own ? 1 : 2.2 });
    sounds.card(seconds(at));
    return at + FLIGHT / 2;
  },
  take({ space, tiles }, at) {
    taken = space;
    for (const tile of new Set(tiles)) arrive(`held-${tile}`, before[`stack-${space}`], at);
    sounds.slide(seconds(at));
    return at + 100;
  },
  lay(cue, at) {
    const to = cell(cue.cell);
    const from = before[`held-${cue.tile}`] ?? before[`stack-${taken}`] ?? seat(cue.seat);
    const travels = from && to && aimed !== cue.cell;
    const landing = travels ? at + FLIGHT : at;
    if (travels) {
      holdBack(all(`#sal-${cue.cell} > *, .sal-new[data-cell="${cue.cell}"]`), landing);
      fly(use(`tile-${cue.tile}`), from, to, at);
    }
    ripple(to, landing, "#fffaf0");
    sounds.knock(seconds(landing));
    return landing;
  },
  plague(cue, at) {
    const landing = land(cue, at, ".sal-plague", (to) => around(to, 0.66 * to.width));
    ripple(cell(cue.cell), landing, "#2d2733");
    ripple(cell(cue.cell), landing + 150, "#2d2733");
    sounds.plague(seconds(landing));
    return landing + 200;
  },
  conde(cue, at) {
    const corner = ({ x, y, width }) => new DOMRect(x + 0.58 * width, y, 0.42 * width, 0.42 * width);
    const landing = land(cue, at, ".sal-crown", corner);
    ripple(cell(cue.cell), landing, "#f7d774");
    sounds.conde(seconds(landing));
    return landing;
  },
  sale(cue, at) {
    const lifting = { opacity: [1, 1, 0], scale: [1, 1.25, 1.5], translate: ["0 0", "0 -15%", "0 -50%"] };
    show(use(`tile-${cue.tile}`), cell(cue.cell), lifting, { delay: at, duration: 650, fill: "backwards" });
    for (const gone of cue.cells) ripple(cell(gone), at, "#f7d774");
    sounds.slide(seconds(at));
    return at + 250;
  },
  coins({ seat: payee, amount, cells }, at) {
    const to = after[`purse-${payee}`] ?? seat(payee);
    const coins = Math.min(amount, MOST_COINS);
    for (let n = 0; n < coins; n += 1) {
      fly(use("coin"), around(cell(cells[n % cells.length]), 26), around(to, 20), at + 70 * n);
      sounds.coin(seconds(at + FLIGHT + 70 * n));
    }
    const rising = { opacity: [0, 1, 1, 1, 0], translate: ["0 0", "0 -70%"] };
    const figure = `<text class="sal-amount" x="50" y="65">+${amount}</text>`;
    show(figure, around(to, 56), rising, { delay: at + FLIGHT, duration: 1400, easing: "ease-out" });
    return at + 70 * coins + 150;
  },
  swap(cue, at) {
    fly(cue.picture, around(seat(cue.giver), 36), around(seat(cue.seat), 26), at, { height: 140, lift: 1.8 });
    sounds.card(seconds(at));
    return at + FLIGHT;
  },
  end(_cue, at) {
    sounds.end(seconds(at + FLIGHT));
    return at;
  },
};

document.addEventListener("table:painting", ({ detail }) => {
  if (!detail.cues?.length) return;
  before = spots();
  aimed = document.querySelector(".sal-aimed")?.dataset.place;
});

document.addEventListener("table:painted", ({ detail }) => {
  if (!detail.cues.length) return;
  after = spots();
  detail.cues.slice(-MOST_CUES).reduce((at, cue) => SHOWS[cue.kind](cue, at), 0);
});
