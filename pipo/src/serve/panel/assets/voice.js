// Reads Pipo's lines aloud.

/** Only a voice of the device itself: a remote one would send private answers to its maker. */
function brazilianVoice() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.find((voice) => voice.localService && /^pt[-_]br/i.test(voice.lang));
}

export function offerVoice() {
  document.documentElement.classList.toggle("has-voice", brazilianVoice() !== undefined);
}

/** @param {string} text */
export function readAloud(text) {
  const line = new SpeechSynthesisUtterance(text);
  line.lang = "pt-BR";
  line.voice = brazilianVoice() ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(line);
}
