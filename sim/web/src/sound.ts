// The buzzer, through the computer's speakers.

import type { Tone } from "./messages.ts";

const LOUDNESS = 0.05;
let speaker: { context: AudioContext; pitch: AudioParam; volume: AudioParam } | undefined;

/** A browser allows sound only once the user has pressed something. */
export function allowSound(): void {
  if (!speaker) {
    const context = new AudioContext();
    const wave = new OscillatorNode(context, { type: "square" });
    const softener = new BiquadFilterNode(context, { frequency: 5000 });
    const amplifier = new GainNode(context, { gain: 0 });
    wave.connect(softener).connect(amplifier).connect(context.destination);
    wave.start();
    speaker = { context, pitch: wave.frequency, volume: amplifier.gain };
  }
  void speaker.context.resume();
}

export function playTones(tones: Tone[]): void {
  for (const [delay, hertz] of tones) {
    if (!speaker) return;
    const time = speaker.context.currentTime + delay;
    if (hertz) speaker.pitch.setValueAtTime(hertz, time);
    speaker.volume.setValueAtTime(hertz ? LOUDNESS : 0, time);
  }
}

export function hush(): void {
  speaker?.volume.cancelScheduledValues(0).setValueAtTime(0, 0);
}
