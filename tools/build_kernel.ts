/** Compiles the SIMD kernel. With `--check`, fails if the committed file is not its source's. */
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import asc from "assemblyscript/asc";

const SOURCE = "assembly/kernel.ts";
const BUILT = "src/plays/distance/kernel.wasm";
const ROOT = new URL("../", import.meta.url);
const FLAGS = "-O3 --converge --noAssert --enable simd --runtime stub --initialMemory 2".split(" ");

async function compile(): Promise<Uint8Array> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main(
    [SOURCE, "--baseDir", fileURLToPath(ROOT), "--outFile", BUILT, ...FLAGS],
    { writeFile: (_name, contents) => void (binary = contents as Uint8Array) },
  );
  if (error) throw new Error(`${SOURCE} does not compile:\n${stderr.toString()}`);
  return binary;
}

const { values } = parseArgs({ args: Deno.args, options: { check: { type: "boolean" } } });
const binary = await compile();
const target = new URL(BUILT, ROOT);
if (!values.check) {
  await Deno.writeFile(target, binary);
} else if (binary.toHex() !== (await Deno.readFile(target)).toHex()) {
  console.error(`${BUILT} does not match ${SOURCE}; run \`deno run -A tools/build_kernel.ts\`.`);
  Deno.exit(1);
}
