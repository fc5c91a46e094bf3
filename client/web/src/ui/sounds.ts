// Short tunes and the sounds of cards, made with Web Audio.

import { preferred } from "../net";
import { afterPaint } from "./first_frame";

/** The pitches of each tune's notes, in hertz. */
const TUNES = {
  starting: [523, 659, 784],
  begun: [1047],
  home: [880],
  won: [523, 659, 784, 1047, 784, 1047, 1319],
  beaten: [659, 523],
};
/** A card makes a short hiss around such a pitch. */
const RUSTLES = { move: [900], draw: [2400], deal: [2000, 2400, 1900, 2500, 2100, 2300, 1800, 2200] };
const [NOTE_S, RUSTLE_S] = [0.14, 0.05];

let audio: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/** A browser lets a page make sounds only if this is called during a click or a key press. */
export function allowSounds() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

type Voice = (context: AudioContext, frequency: number) => [source: AudioScheduledSourceNode, output: AudioNode];

const note: Voice = (context, frequency) => {
  const source = new OscillatorNode(context, { type: "triangle", frequency });
  return [source, source];
};

const rustle: Voice = (context, frequency) => {
  if (!noise) {
    noise = new AudioBuffer({ length: context.sampleRate / 4, sampleRate: context.sampleRate });
    const samples = noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  return [source, source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))];
};

function play(voice: Voice, pitches: number[], stepS: number, loudness: number) {
  // A suspended context would keep the sound, and play it long after its occasion.
  if (audio?.state !== "running") return;
  for (const [n, frequency] of pitches.entries()) {
    const [[source, output], volume] = [voice(audio, frequency), new GainNode(audio)];
    const start = audio.currentTime + n * stepS;
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 3 * stepS);
    output.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(start + 3 * stepS);
  }
}

export const sound = (tune: keyof typeof TUNES, loudness = 0.25) => play(note, TUNES[tune], NOTE_S, loudness);

/** It is quiet, and it waits until the move has been drawn. */
export function cardSound(name: keyof typeof RUSTLES | keyof typeof TUNES) {
  if (!preferred("cardSounds")) return;
  const isTune = (each: string): each is keyof typeof TUNES => each in TUNES;
  afterPaint().then(() => (isTune(name) ? sound(name, 0.07) : play(rustle, RUSTLES[name], RUSTLE_S, 0.3)));
}
