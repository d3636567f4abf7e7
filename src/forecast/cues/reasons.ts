import { percent, targetInWords } from "../../core/words.ts";
import type { Reason } from "../forecast.ts";
import type { Cue } from "./cues.ts";

/** Each takes the favoured option: "robot 3" or "the goal". */
const PHRASES: Readonly<Record<Cue | "ball", (option: string) => string>> = {
  play: (option) => `In the plays that looked like this, the ball went to ${option}`,
  spot: (option) => `Earlier kicks from near here point to ${option}`,
  heading: (option) => `The kicker faces ${option}`,
  approach: (option) => `The kicker's run-up lines up with ${option}`,
  turning: (option) => `The kicker's turn should end facing ${option}`,
  run: (option) => `The runs being made favour ${option}`,
  lane: (option) => `The widest lane leads to ${option}`,
  range: (option) => `The handiest distance is to ${option}`,
  relations: (option) => `The next moves that the relations predict favour ${option}`,
  ball: (option) => `The ball is heading for ${option}`,
};

/** Such as "The kicker faces robot 3 (62%)". */
export function reasonInWords({ cue, receiver, probability }: Reason): string {
  return `${PHRASES[cue](targetInWords(receiver))} (${percent(probability)})`;
}
