import { join } from "node:path";

const folder = Deno.env.get("FORESTALL_TEST_DATA");

/** A file among the recorded matches and reference data, which are not part of the repository. */
export function dataPath(relative: string): string {
  return join(folder!, relative);
}

/** A test that reads recorded data. It is skipped where FORESTALL_TEST_DATA is not set. */
export function dataTest(name: string, fn: (context: Deno.TestContext) => void | Promise<void>) {
  Deno.test({
    name: folder ? name : `${name} (skipped: set FORESTALL_TEST_DATA)`,
    ignore: !folder,
    fn: async (context) => {
      await Deno.stat(folder!);
      await fn(context);
    },
  });
}
