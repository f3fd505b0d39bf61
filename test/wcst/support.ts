import { CONDITIONS } from "../../server/src/wcst/conditions";
import { scheduleOfRules } from "../../server/src/wcst/schedule";
import { findSupervisor, STANDARD_SETTINGS } from "../../server/src/wcst/settings";

const DIMENSIONS = { c: "color", s: "shape", n: "number", "?": null };

/** A repetition from a letter a trial: c, s or n, and ? for a reply that could not be read. */
export function repetition(rules, raws) {
  const trials = [...raws].map((letter, index) => {
    return { number: index + 1, card: null, reply: letter, raw: DIMENSIONS[letter] };
  });
  const schedule = scheduleOfRules([...rules].map((letter) => DIMENSIONS[letter]));
  return { model: "m", number: 1, trials, schedule };
}

export function run(name, source, { budget = 9, ...parameters } = {}) {
  const settings = { ...STANDARD_SETTINGS, budget, parameters: { [name]: parameters } };
  return findSupervisor(CONDITIONS, name).run(source, settings, true);
}

/** The final choices, with interventions in capitals. */
export function finals({ steps }) {
  const letter = ({ raw, final }) => (final === raw ? (raw?.[0] ?? "?") : final[0].toUpperCase());
  return steps.map(letter).join("");
}
