// The table's noises, each `after` so many seconds: card, wood and coin, all made on the spot.

import { audio, tone } from "/static/effects.js";

function rustle(after, frequency, length, volume) {
  const out = audio();
  if (!out) return;
  const buffer = new AudioBuffer({ length: Math.ceil(length * out.sampleRate), sampleRate: out.sampleRate });
  const samples = buffer.getChannelData(0);
  for (let n = 0; n < samples.length; n += 1) samples[n] = (2 * Math.random() - 1) * (1 - n / samples.length) ** 2;
  const source = new AudioBufferSourceNode(out, { buffer });
  source
    .connect(new BiquadFilterNode(out, { type: "bandpass", frequency }))
    .connect(new GainNode(out, { gain: volume }))
    .connect(out.destination);
  source.start(out.currentTime + after);
}

function tune(after, frequencies, gap, voice) {
  frequencies.forEach((frequency, note) => tone({ frequency, after: after + note * gap, ...voice }));
}

export const card = (after) => rustle(after, 3200, 0.12, 0.09);
export const slide = (after) => rustle(after, 900, 0.18, 0.1);

export function knock(after) {
  rustle(after, 1400, 0.03, 0.16);
  tone({ frequency: 210, after, length: 0.09, volume: 0.14 });
}

export function coin(after) {
  const pitch = 2300 + 500 * Math.random();
  tune(after, [pitch, 1.51 * pitch], 0.012, { length: 0.22, volume: 0.018 });
}

export function plague(after) {
  rustle(after, 300, 0.25, 0.2);
  tune(after, [233, 165], 0.11, { length: 0.45, volume: 0.09, type: "triangle" });
}

export function conde(after) {
  knock(after);
  tune(after, [392, 523], 0.1, { length: 0.3, volume: 0.04, type: "triangle" });
}

export const end = (after) => tune(after, [392, 494, 587, 784], 0.13, { length: 0.7, volume: 0.05, type: "triangle" });
