import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { playSparMatch } from "../../src/evaluation/spar/spar_match.ts";
import { forecastMessage } from "../../src/runtime/forecast_message.ts";
import type { Tick } from "../../src/runtime/pipeline.ts";
import {
  journalHeader,
  journalLine,
  readJournal,
  recordedCommands,
} from "../../src/runtime/recording/journal.ts";
import { released, TEAM } from "../released/fixtures.ts";
import { scratchFolder } from "../support/cli.ts";

async function readBack(text: string, onDamage?: (text: string) => void) {
  using scratch = scratchFolder();
  Deno.writeTextFileSync(scratch.file("a.journal.jsonl"), text);
  return await Array.fromAsync(readJournal(scratch.file("a.log"), TEAM, undefined, onDamage));
}

Deno.test("a journal gives back what was planned", async (t) => {
  const ticks: Tick[] = [];
  const venue = { seed: 1, playbookSeed: 1, division: "B", opponent: "scripted" } as const;
  const emulator = { ...venue, programme: "freeKicks", kicks: 1 } as const;
  playSparMatch({ emulator, model: null, forecasts: true, policy: null }, (tick) => {
    ticks.push(tick);
  });
  const lines = ticks.map((tick, index) => journalLine(tick, 0, ticks[index - 1]));
  const header = journalHeader(TEAM, 0);
  const whole = await readBack(header + lines.join(""));

  await t.step("in every tick", () => {
    assert.equal(whole.length, ticks.length);
    ticks.forEach(({ decision, forecast, counter, plan }, index) => {
      const recorded = whole[index], given = decision?.orders ?? [];
      const roles = (orders) => orders.map(({ id, role }) => [id, role]);
      assert.deepEqual(roles(recorded.orders), roles(given));
      given.forEach(({ target: { x, y } }, at) => {
        const { target } = recorded.orders[at];
        assert.ok(Math.abs(target.x - x) < 0.0051 && Math.abs(target.y - y) < 0.0051);
      });
      const message = JSON.stringify(forecast && forecastMessage(forecast));
      assert.deepEqual(recorded.forecast, JSON.parse(message));
      assert.deepEqual(recorded.counter, counter.map(({ robot }) => robot));
      assert.equal(recorded.permit, plan.permit);
      recordedCommands(recorded).forEach(({ id, left, charge }, at) => {
        const sent = plan.commands[at];
        assert.ok(id === sent.id && charge === sent.charge && Math.abs(left - sent.left) < 0.001);
      });
    });
    assert.ok(whole.some(({ orders }) => orders.some(({ role }) => role.startsWith("cuts the"))));
  });

  await t.step("with what had gone wrong", async () => {
    const tick = ticks.at(-1)!, trouble = { kind: "noKicker", robots: [2] } as const;
    const decision = { ...tick.decision!, fault: "No plan.", troubles: [{ ...trouble, text: "" }] };
    const [read] = await readBack(header + journalLine({ ...tick, decision }, 0));
    assert.deepEqual([read.fault, read.troubles], ["No plan.", [trouble]]);
  });

  await t.step("up to a damaged line or time, which is named unless it is the last", async () => {
    const start = header + lines.slice(0, 5).join(""), rest = lines.slice(6, 9).join("");
    const ahead = lines[5].replace('"time":1', '"time":2');
    const cases = [[`{\n${rest}`, "line 7"], [ahead + rest, "line 8"], ['{"ti'], [""]];
    for (const [end, place] of cases) {
      let told: string | undefined;
      assert.deepEqual(await readBack(start + end, (text) => told = text), whole.slice(0, 5));
      assert.equal(told?.match(/line \d+/)?.[0], place);
    }
  });

  await t.step("past a line whose plan is damaged, and rightly again within a second", async () => {
    const at = whole.findIndex(({ counter }) => counter.length > 0);
    for (const odd of ["text", null, [[1, "x"], 3, null, [2, 0, 0, {}]], { options: 1 }]) {
      const plan = {
        orders: odd,
        forecast: odd,
        counter: odd,
        permit: odd,
        troubles: odd,
        fault: odd,
      };
      const line = `${JSON.stringify({ ...JSON.parse(lines[at]), ...plan })}\n`;
      const read = await readBack(header + [line, ...lines.slice(at + 1, at + 110)].join(""));
      assert.deepEqual([read[0].orders, read[0].forecast], [[], null]);
      assert.deepEqual(read[0].commands, whole[at].commands);
      assert.deepEqual(read.slice(101), whole.slice(at + 101, at + 110));
    }
  });
});

Deno.test("the first release's journal gives every forecast that it holds", async () => {
  const text = String(gunzipSync(Deno.readFileSync(released("dry_run.journal.jsonl.gz"))));
  const written = text.trim().split("\n").slice(1).map((line) => JSON.parse(line));
  const read = await readBack(text);
  const calls = (ticks) => ticks.map(({ forecast }) => forecast?.options[0].reception);
  assert.deepEqual(calls(read), calls(written));
  const { forecast } = read.find(({ forecast }) => forecast)!;
  assert.deepEqual([forecast!.restart, forecast!.kicked], ["free kick", false]);
  assert.ok(read.every(({ orders }) => orders.length === 0));
});
