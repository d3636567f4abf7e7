/** The operator's ways in: keys and signals. */

/** Ctrl-Z ends the match too: suspended, the radio thread could send no stops. */
const SIGNALS: readonly Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP"];

/** Resolves at a signal to end, or after `seconds`. */
export function endRequested(seconds?: number): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  for (const signal of SIGNALS) Deno.addSignalListener(signal, resolve);
  if (seconds !== undefined) setTimeout(resolve, seconds * 1000);
  return promise;
}

/** A background job that touches its terminal is suspended, and only Linux shows who is one. */
function inBackground(): boolean {
  const stat = "/proc/self/stat";
  if (
    Deno.build.os !== "linux" ||
    Deno.permissions.querySync({ name: "read", path: stat }).state !== "granted"
  ) return false;
  const [, , group, , , foreground] = Deno.readTextFileSync(stat).split(") ").at(-1)!.split(" ");
  return Number(foreground) > 0 && foreground !== group;
}

export function hasKeyboard(): boolean {
  return Deno.stdin.isTerminal() && !inBackground();
}

/** Hands over what is typed, key by key, until disposed. Ctrl-C still raises its signal. */
export function watchKeys(onKeys: (keys: string) => void): Disposable | null {
  if (!hasKeyboard()) return null;
  Deno.stdin.setRaw(true, { cbreak: true });
  const typed = Deno.stdin.readable.pipeThrough(new TextDecoderStream());
  typed.pipeTo(new WritableStream({ write: onKeys })).catch(() => {/* The terminal has gone. */});
  return {
    [Symbol.dispose](): void {
      try {
        Deno.stdin.setRaw(false);
      } catch {
        // After a hang-up there is no terminal left to restore.
      }
    },
  };
}
