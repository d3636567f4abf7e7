/** The built-in opponents. A row here is all that `spar --opponent NAME` needs. */
import { BasePolicy } from "../../team/base/base_policy.ts";
import type { AnyPolicy, Policy } from "../../team/policy.ts";
import { Chaser } from "./chaser.ts";
import { Passing } from "./passing.ts";
import type { KickerStyle } from "./set_piece.ts";

interface BuiltInOpponent {
  /** Makes the policy of the outfield robots for one match. The keeper is the same for all. */
  readonly outfield: () => Policy;
  /** How it takes the free kicks of a playbook; null leaves its free kicks to `outfield`. */
  readonly setPieces: KickerStyle | null;
}

export const OPPONENTS = {
  scripted: { outfield: () => new BasePolicy(), setPieces: "scripted" },
  feinting: { outfield: () => new BasePolicy(), setPieces: "feinting" },
  responsive: { outfield: () => new BasePolicy(), setPieces: "responsive" },
  chaser: { outfield: () => new Chaser(), setPieces: null },
  passing: { outfield: () => new Passing(), setPieces: null },
} as const satisfies Record<string, BuiltInOpponent>;

export type OpponentName = keyof typeof OPPONENTS;

/** A built-in opponent, or a user's policy for the whole team under the name of its file. */
export type Opponent<Source = AnyPolicy> = OpponentName | {
  readonly name: string;
  readonly policy: Source;
};

export function isOpponentName(name: string): name is OpponentName {
  return Object.hasOwn(OPPONENTS, name);
}

export function opponentName(opponent: Opponent<unknown>): string {
  return typeof opponent === "string" ? opponent : opponent.name;
}

/** Only an opponent with a playbook can be scouted, or play free-kick trials. */
export function hasPlaybook(opponent: Opponent<unknown>): opponent is OpponentName {
  return typeof opponent === "string" && OPPONENTS[opponent].setPieces !== null;
}
