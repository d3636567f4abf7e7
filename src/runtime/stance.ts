/** Whether our plans move robots, go to a team's own software, or are only looked at. */
export type Stance = "driving" | "advising" | "replay";

/** What became of a counter action. Only in one stance did a robot run. */
export const COUNTER_WORDS: Readonly<Record<Stance, string>> = {
  driving: "sent",
  advising: "advised",
  replay: "planned",
};

export function stanceOf({ radio }: { readonly radio: object | null }): Stance {
  return radio === null ? "advising" : "driving";
}
