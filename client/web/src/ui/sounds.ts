// Short tunes, made with Web Audio.

/** The pitches of each tune's notes, in hertz. */
const TUNES = { starting: [523, 659, 784], begun: [1047] };
const NOTE_S = 0.14;

let audio: AudioContext | undefined;

/** A browser lets a page make sounds only if this is called during a click or a key press. */
export function allowSounds() {
  audio ??= new AudioContext();
  audio.resume();
}

export function sound(tune: keyof typeof TUNES) {
  // A suspended context would keep the tune, and play it long after its occasion.
  if (audio?.state !== "running") return;
  for (const [n, frequency] of TUNES[tune].entries()) {
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    const start = audio.currentTime + n * NOTE_S;
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_S);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_S);
  }
}
