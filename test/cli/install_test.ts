/** Installs as the README says, outside the checkout, and then runs with no network. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonLines, ROOT, run, scratchFolder } from "../support/cli.ts";
import { addressFlags, freePorts } from "../support/loopback.ts";
import { FarEnd, isAllStop } from "../support/pty.ts";
import { recorded, Running } from "./live.ts";

const deno = Deno.execPath();
/** Nothing listens there, so any attempt to download fails. */
const OFFLINE = { HTTPS_PROXY: "http://127.0.0.1:9/", NO_PROXY: "" };

async function succeed(program: string, args: string[], cwd: string, env = {}) {
  const result = await run(program, { args, cwd, env });
  assert.equal(result.code, 0, `${program} ${args.join(" ")}\n${result.stderr}`);
  return result;
}

/** A repository of the working tree, so that changes are tested before they are committed. */
async function cloneInto(folder: string) {
  const [origin, clone] = [join(folder, "origin"), join(folder, "clone")];
  const filter = (path: string) => !/\/(\.git|recordings|node_modules)$/.test(path);
  cpSync(ROOT, origin, { recursive: true, filter });
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Copy"]]) {
    await succeed("git", args, origin);
  }
  await succeed("git", ["clone", pathToFileURL(origin).href, clone], folder);
  return clone;
}

/** With a registry at hand, the cache starts empty, and so holds only what the install fetched. */
function installation(folder: string) {
  const fresh = Deno.env.has("FORESTALL_TEST_REGISTRY");
  const DENO_INSTALL_ROOT = join(folder, "root");
  const PATH = `${join(deno, "..")}:${Deno.env.get("PATH")}`;
  return { DENO_INSTALL_ROOT, PATH, ...fresh && { DENO_DIR: join(folder, "cache") } };
}

async function assertWorks(env: ReturnType<typeof installation>, library: string) {
  using elsewhere = scratchFolder();
  const start = (...args: string[]) =>
    new Running(args, elsewhere.path, [join(env.DENO_INSTALL_ROOT, "bin", "forestall")], {
      ...env,
      ...OFFLINE,
    });

  // The emulator, the radio and the learner each have a thread, and only the learner saves a model.
  await using dryRun = start("field", "--dry-run", "--recordings", "recordings", "--json");
  await dryRun.says(/with the model .*demo.msgpack/);
  const page = await fetch(dryRun.stderr.match(/Dashboard: (\S+)/)![1]);
  assert.match(await page.text(), /<html/);
  const script = await (await fetch(`${page.url}main.js`)).text();
  assert.equal(script, Deno.readTextFileSync(join(ROOT, "src/dashboard/page/main.js")));
  await dryRun.says(/Free kick by/);
  assert.ok(jsonLines(await dryRun.end())[0].framesSent > 0);
  assert.equal(recorded(elsewhere.path, ".msgpack").length, 1);

  using line = new FarEnd();
  await Deno.writeTextFile(
    elsewhere.file("policy.ts"),
    `import { BasePolicy } from "${library}"; export default new BasePolicy();`,
  );
  await using field = start(
    ...["field", "--team", "x", "--port", line.path, "--policy", "policy.ts", "--no-dashboard"],
    ...addressFlags(await freePorts()),
  );
  await field.says(/Driving up to/);
  await line.next(isAllStop, 0);
  assert.doesNotMatch(dryRun.stderr + field.stderr, /Download/);
}

Deno.test("installed from a git clone, the command runs a dry run from any folder", async () => {
  using scratch = scratchFolder();
  const clone = await cloneInto(scratch.path);
  const env = installation(scratch.path);
  await succeed(deno, ["task", "install"], clone, env);
  await assertWorks(env, "@forestall/forestall");
});

Deno.test("installed from the packed archive, the command runs a dry run from any folder", async () => {
  using scratch = scratchFolder();
  const archive = scratch.file("forestall.tgz");
  await succeed(deno, ["pack", "--output", archive], await cloneInto(scratch.path));
  await Deno.remove(scratch.file("clone"), { recursive: true });
  await succeed("tar", ["xzf", archive], scratch.path);
  const env = installation(scratch.path);
  const manual = await Deno.readTextFile(scratch.file("package/docs/match-day.md"));
  const install = manual.match(/deno (install -g .*)/)![1].split(" ");
  await succeed(deno, install, scratch.path, env);
  await assertWorks(env, pathToFileURL(scratch.file("package/mod.js")).href);
});
