// The steps as they will be once the server has answered, so that a new one takes its caption at once.

/** @import {ListedStep, Numbered} from "../protocol/types.js" */

/** @type {ListedStep} */
const BLANK = { findings: "…", node: null, shown: [], caption: "", guessFirst: false, lost: "", isPossible: true };

/**
 * @param {ListedStep[]} answered
 * @param {readonly Numbered[]} pending
 */
export function expectedSteps(answered, pending) {
  const steps = [...answered];
  for (const { body } of pending) {
    if (body.type === "RecordStep" && (body.number ?? null) === null) steps.push({ ...BLANK, node: body.node ?? null });
    if (body.type === "MoveStep") {
      const moved = steps.splice(body.number, 1);
      if (body.to !== null) steps.splice(body.to, 0, ...moved);
    }
    if (body.type === "DescribeStep" && body.number < steps.length) {
      const step = steps[body.number];
      steps[body.number] = {
        ...step,
        caption: body.caption ?? step.caption,
        guessFirst: body.guess_first ?? step.guessFirst,
      };
    }
  }
  return steps;
}
