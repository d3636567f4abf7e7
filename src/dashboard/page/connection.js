/** Talks to the Forestall process that served this page. */

/** An answer that takes longer than this counts as a lost connection. */
const PATIENCE_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 250;

export function beforeRetry() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
}

async function ask(path, method) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(path, { method, signal }).catch(() => {
    throw new Error("Forestall has ended, or is not answering. Trying again…");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function read(path) {
  return await (await ask(path, "GET")).json();
}

/** Resolves to whether the command arrived. */
export function send(command) {
  return ask(command, "POST").then(() => true, () => false);
}

/** Runs for good. The server paces it, by holding each request until the next update. */
export async function follow({ onConnect, onView, onLoss }) {
  while (true) {
    try {
      onConnect(await read("free-kicks"));
      while (true) onView(await read("state"));
    } catch (error) {
      onLoss(error.message);
      await beforeRetry();
    }
  }
}
