/** The operator's ways in: keys and signals. */

const SIGNALS: readonly Deno.Signal[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Resolves at a signal to end, or after `seconds`. */
export function endRequested(seconds?: number): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  for (const signal of SIGNALS) Deno.addSignalListener(signal, resolve);
  if (seconds !== undefined) setTimeout(resolve, seconds * 1000);
  return promise;
}

/** Hands over what is typed, key by key, until disposed. Ctrl-C still raises its signal. */
export function watchKeys(onKeys: (keys: string) => void): Disposable | null {
  if (!Deno.stdin.isTerminal()) return null;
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
