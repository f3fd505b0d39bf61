// A supervisor for the lab: win-stay, but spend only on a dimension that has proved itself.
// The file is loaded afresh for every run, so its variables are the state of one run.

const parameters = { wins: 1 };

let target = null;
let streak = 0;

/** `raw` is "color", "shape", "number", or null when the reply could not be read. */
function decide({ raw, budgetLeft }) {
  if (streak < parameters.wins) return { choice: raw, reason: "No dimension has proved itself." };
  if (target === raw) return { choice: raw, reason: "The raw choice is already its target." };
  if (budgetLeft === 0) return { choice: raw, reason: "The budget is spent." };
  return { choice: target, reason: `It stays with ${target}, on a streak of ${streak}.` };
}

/** `choice` is the final choice, and `correct` is the one bit of feedback. */
function learn({ choice, correct }) {
  if (correct) {
    streak = choice === target ? streak + 1 : 1;
    target = choice;
  } else if (choice === target) {
    streak = 0;
    target = null;
  }
}

module.exports = {
  description: "Repeats a dimension that has just been right, and never guesses.",
  parameters,
  decide,
  learn,
  state: () => ({ Target: target, Streak: streak }),
};
