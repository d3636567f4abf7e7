import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readLog, writeLog } from "../../mod.ts";
import { decodeModel, encodeModel } from "../../src/model/file/model_format.ts";
import { learnFromLogs } from "../../src/model/learn_logs.ts";
import { packClips, unpackClips } from "../../src/model/logs/packed_clips.ts";
import { kicksOf, type Model } from "../../src/model/model.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { addLog } from "../relations/play.ts";
import { scratchFolder } from "../support/cli.ts";
import { shortMatch } from "./matches.ts";

Deno.test("a model depends on its logs, and not on their order or on repeats", async (t) => {
  using scratch = scratchFolder();
  const [a, b, copy] = ["a.log", "b.log", "copy.log"].map(scratch.file);
  await writeLog(a, shortMatch(1, { yellow: "Wasps", blue: "Herons" }));
  await writeLog(b, shortMatch(2, { yellow: "Owls", blue: "WASPS" }));
  const heard = (await Array.fromAsync(readLog(b))).flat().slice(7);
  await writeLog(copy, heard.map((one) => ({ ...one, received: one.received + 0.004 })));
  const learn = (paths: string[], stored?: Model, more = {}) => {
    const previous = stored && decodeModel(encodeModel(stored));
    const actionOptions = previous ? {} : { kind: "hmm" };
    return learnFromLogs(paths, { opponent: "wasps", previous, actionOptions, ...more });
  };
  const same = (one: Model, other: Model) =>
    Buffer.from(encodeModel(one)).equals(encodeModel(other));
  const both = await learn([a, b]);
  assert.deepEqual([both.team, kicksOf(both).length], ["Wasps", 2]);

  await t.step("in any order, twice over, and on top of a part", async () => {
    assert.ok(same(await learn([b, a, b]), both));
    assert.ok(same(await learn([b, a], both), both));
    assert.ok(same(await learn([a, b], await learn([b])), both));
  });

  await t.step("logs that it holds already leave it as it is", async () => {
    const twoRecorders = await learn([a, b, copy]);
    assert.equal(kicksOf(twoRecorders).length, 2);
    for (const path of [b, copy]) {
      const again = await learnFromLogs([path], { opponent: "wasps", previous: twoRecorders });
      assert.ok(again === twoRecorders);
    }
  });

  await t.step("other options take effect, and lose no kick", async () => {
    const changed = await learn([b], both, { actionOptions: { sectors: 8 } });
    assert.deepEqual([changed.actions!.options.sectors, kicksOf(changed).length], [8, 2]);
  });
});

Deno.test("packed clips come back exactly, however far their values leap", () => {
  const { clips } = addLog(new ActionTrainer(), 3);
  clips[0].moments[1].values.set([32767, -32767]);
  clips[0].moments[2].values.set([-32767, 32767]);
  assert.deepEqual(unpackClips(packClips(clips)), clips);
});
