import { soundOn } from "./preferences";

let audio: AudioContext | undefined;

// A browser lets a page start its audio only in answer to a tap or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!soundOn.value) return;
    audio ??= new AudioContext();
    void audio.resume();
  });
}

/** Plays two soft rising notes, unless the player has turned sound off. */
export function chime(): void {
  if (!soundOn.value || audio?.state !== "running") return;
  for (const [index, frequency] of [659, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}
