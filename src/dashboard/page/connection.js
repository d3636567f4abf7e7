// @ts-check
/** Talks to the Forestall process that served this page. */

// Tuning
/** An answer that takes longer than this counts as a lost connection. */
const PATIENCE_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 250;

export function beforeRetry() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
}

/** @param {string} path @param {string} method */
async function ask(path, method) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(path, { method, signal }).catch(() => {
    throw new Error("Forestall has ended, or is not answering. Trying again…");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path @returns {Promise<unknown>} */
export async function fetchJson(path) {
  return await (await ask(path, "GET")).json();
}

/** Resolves to why the command was not carried out, or null. @param {string} command */
export function refusalOf(command) {
  return ask(command, "POST").then(() => null, (/** @type {Error} */ error) => error.message);
}

/** Resolves to whether the command arrived. @param {string} command */
export function postCommand(command) {
  return ask(command, "POST").then(() => true, () => false);
}
