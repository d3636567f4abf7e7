/** A team's own policy or codec that throws, or never returns. */
import assert from "node:assert/strict";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { MessageReader } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { ROOT, scratchFolder, task } from "../support/cli.ts";

Deno.test("spar fails on a policy that throws or hangs, and says where", async () => {
  using scratch = scratchFolder();
  const [ours, theirs] = [scratch.file("our plan.ts"), scratch.file("theirs.js")];
  await Deno.writeTextFile(
    ours,
    "type Unused = 1;\n\nexport default {\n  decide: (situation) => situation.no.such,\n};",
  );
  await Deno.writeTextFile(theirs, "export default { decide() { while (true); } };");
  const flags = ["--policy", ours, "--opponent", theirs, "--robots", "1", "--half-length", "1"];
  const { code, stdout, stderr } = await task("spar", ...flags, "--json");
  assert.equal(code, 1);
  assert.ok(stderr.includes(`${ours}:4`), stderr);
  assert.match(JSON.parse(stdout).opponentFault, /did not return within 1 s .*theirs\.js/);
});

Deno.test("stops still leave when a codec never returns", async () => {
  using scratch = scratchFolder();
  const path = scratch.file("codec.js");
  await Deno.writeTextFile(
    path,
    `import { forestallCodec } from "${ROOT}/firmware-protocol/forestall.ts";
    export default (options) => {
      const codec = forestallCodec(options);
      return Object.freeze({ ...codec, encode(commands, context) {
        while (context.now > 1000);
        return codec.encode(commands, context);
      } });
    };`,
  );
  const reader = new MessageReader();
  const stops: boolean[] = [];
  const radio = new InlineRadio({
    codec: await loadCodec(path, { channel: null }),
    write(frame) {
      for (const message of reader.push(frame)) {
        if (message.type === "commands") stops.push(message.commands.every(isStop));
      }
    },
  });
  for (const time of [2000, 2000.5]) radio.advance(time);
  assert.match(radio.status().fault!, /codec failed: it did not return/);
  await radio.close();
  assert.ok(stops.length > 0 && stops.every(Boolean));
});
