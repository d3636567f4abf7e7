/** Installs as the README says, outside the checkout, and then runs with no network. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, run, scratchFolder } from "../support/cli.ts";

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

async function assertWorks(root: string) {
  using elsewhere = scratchFolder();
  const forestall = join(root, "bin", "forestall");
  const env = { PATH: `${join(deno, "..")}:${Deno.env.get("PATH")}` };
  const dryRun = ["field", "--dry-run", "--duration", "9", "--dashboard-port", "0", "--json"];
  const child = new Deno.Command(forestall, {
    args: dryRun,
    cwd: elsewhere.path,
    env: { ...env, ...OFFLINE },
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let said = "";
  let page: Promise<string> | undefined;
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    const url = (said += text).match(/Dashboard: (\S+)\n/)?.[1];
    if (url) page ??= fetch(url).then((response) => response.text());
  }
  const summary = await new Response(child.stdout).json();
  assert.equal((await child.status).code, 0, said);
  assert.match(said, /with the model .*demo.msgpack/);
  assert.doesNotMatch(said, /Learning has stopped|Download/);
  assert.match((await page)!, /<html/);
  assert.ok(summary.framesSent > 0 && summary.ticks > 0);
}

Deno.test("installed from a git clone, the command runs a dry run from any folder", async () => {
  using scratch = scratchFolder();
  const clone = await cloneInto(scratch.path);
  await succeed(deno, ["task", "install"], clone, { DENO_INSTALL_ROOT: scratch.file("root") });
  await assertWorks(scratch.file("root"));
});

Deno.test("installed from the packed archive, the command runs a dry run from any folder", async () => {
  using scratch = scratchFolder();
  const archive = scratch.file("forestall.tgz");
  await succeed(deno, ["pack", "--output", archive], await cloneInto(scratch.path));
  await Deno.remove(scratch.file("clone"), { recursive: true });
  await succeed("tar", ["xzf", archive], scratch.path);
  await succeed(
    deno,
    ["install", "-g", "-A", "-n", "forestall", "package/src/cli/main.js"],
    scratch.path,
    { DENO_INSTALL_ROOT: scratch.file("root") },
  );
  await assertWorks(scratch.file("root"));
});
