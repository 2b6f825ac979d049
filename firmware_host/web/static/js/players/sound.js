// The table's sounds, synthesised. A browser allows them only after a tap, so they start off.

let audio = null;
let isOn = false;

/** Each tune is a list of notes: [start in seconds, length in seconds, pitch in Hz, wave]. */
const TUNES = {
  turn: [[0, 0.25, 659, "sine"], [0.09, 0.4, 988, "sine"]],
  now: [784, 988, 1175, 1568].map((pitch, step) => [step * 0.13, step < 3 ? 0.2 : 0.7, pitch, "triangle"]),
  next: [[0, 0.35, 880, "sine"]],
  heartbeat: [[0, 0.16, 82, "triangle"], [0.2, 0.24, 69, "triangle"]],
  flip: [392, 440, 523, 587, 659].map((pitch, step) => [step * 0.06, 0.1, pitch, "triangle"]),
  cheer: [
    ...[523, 659, 784].map((pitch, step) => [step * 0.11, 0.18, pitch, "triangle"]),
    ...[523, 784, 1047, 1319].map((pitch) => [0.36, 1.1, pitch, "triangle"]),
  ],
  dread: [[0, 0.45, 147, "sawtooth"], [0.4, 0.45, 139, "sawtooth"], [0.8, 1.7, 104, "sawtooth"], [0.8, 1.7, 73, "sawtooth"]],
  neutral: [[0, 0.3, 587, "triangle"], [0.16, 0.6, 587, "triangle"]],
};
const LOUDNESS = { sine: 0.2, triangle: 0.25, sawtooth: 0.12 };

export const isSoundOn = () => isOn;

/** Must be called during a tap. */
export function allowSound() {
  // Or an iPhone's silent switch mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  audio ??= new AudioContext();
  audio.resume();
}

export function toggleSound() {
  isOn = !isOn;
  allowSound();
  play("turn");
}

export const play = (tune) => isOn && playAnyway(tune);

/** A player's own cue sounds even while the table's sounds are off. */
export function playAnyway(tune) {
  if (!audio) return;
  audio.resume(); // A phone suspends it while asleep.
  for (const [start, length, frequency, type] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const note = new OscillatorNode(audio, { frequency, type });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(LOUDNESS[type], at + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}
