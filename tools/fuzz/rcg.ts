import assert from "node:assert/strict";
import type { Random } from "../../src/core/random.ts";
import { readRcg } from "../../src/league/sim2d/rcg.ts";
import { join, mutate } from "./mutate.ts";
import { assertAllFinite, type FuzzCase, readUntilRefused } from "./target.ts";

function randomLines(random: Random, cycle: number): string {
  const numbers = (count: number): string =>
    Array.from({ length: count }, () => random.between(-50, 50).toFixed(random.below(5))).join(" ");
  const players = ["l 1", "l 11", "r 2"].map((player) =>
    `((${player}) 0 0x1 ${numbers(6)} (v h 180) (s 8000 1 1) (c ${cycle} 0 0 0 1 7 1 1 0 0 1))`
  );
  return `(playmode ${cycle} kick_in_l)\n(team ${cycle} A B 0 1)\n` +
    `(show ${cycle} ((b) ${numbers(4)}) ${players.join(" ")})\n`;
}

/** A damaged 2D log gives every frame before the damage, and only finite numbers. */
export function rcg(folder: string): FuzzCase {
  return async (random) => {
    const whole = random.below(4);
    const lines = Array.from({ length: whole + 3 }, (_, cycle) => randomLines(random, cycle));
    const parts = ["ULG6\n", ...lines].map((text) => new TextEncoder().encode(text));
    const from = whole > 0 ? join(parts.slice(0, 1 + whole)).length : 0;
    Deno.writeFileSync(`${folder}/case.rcg`, mutate(random, join(parts), from));
    const frames = await readUntilRefused(readRcg(`${folder}/case.rcg`));
    assert.ok(frames.length >= whole, `${frames.length} of ${whole} whole frames were read`);
    assertAllFinite(frames);
  };
}
