// Motion and sound, as far as the player wants them.

import { setting } from "./settings.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let context;

export const mayMove = () => !calm.matches && !document.hidden;

/** An AudioContext, unless that kind of sound is switched off or the page is still untouched. */
export function audio(kind = "effects") {
  if (!setting(kind) || navigator.userActivation?.hasBeenActive === false) return null;
  if (kind === "effects" && document.hidden) return null;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  return context;
}

/** One fading note, `after` so many seconds. */
export function tone({ frequency, after = 0, length = 0.4, volume = 0.12, type = "sine" }, kind = "effects") {
  const out = audio(kind);
  if (!out) return;
  const start = out.currentTime + after;
  const [note, gain] = [new OscillatorNode(out, { frequency, type }), new GainNode(out)];
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  note.connect(gain).connect(out.destination);
  note.start(start);
  note.stop(start + length);
}
