/** Keeps other sites that are open in the operator's browser away from the robots. */
import { LOOPBACK } from "../league/address.ts";

const HOST_NAMES = [LOOPBACK, "localhost"];

/** Sent with every answer. */
export const SAFETY_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; " +
    "frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  // Compressing would spend the tick's thread to save bytes on loopback.
  "cache-control": "no-store, no-transform",
};

/** Why a request to our `port` is turned away; null for one that may be answered. */
export function objectionTo(
  { headers }: Request,
  port: number,
): { status: number; text: string } | null {
  // A site can point its own name at loopback, but cannot make the browser hide that name.
  const own = HOST_NAMES.map((name) => new URL(`http://${name}:${port}`))
    .find(({ host }) => host === headers.get("host")?.toLowerCase());
  if (own === undefined) {
    return { status: 403, text: `Open the dashboard as http://${LOOPBACK}:${port}/.` };
  }
  // Images and scripts are fetched with no Origin. A link to the page may come from anywhere.
  const embedded = /^(cross|same)-site$/.test(headers.get("sec-fetch-site") ?? "") &&
    headers.get("sec-fetch-dest") !== "document";
  if (embedded || (headers.get("origin") ?? own.origin) !== own.origin) {
    return { status: 403, text: "The dashboard answers only its own page." };
  }
  if (headers.has("transfer-encoding") || Number(headers.get("content-length")) !== 0) {
    return { status: 413, text: "No request to the dashboard has a body." };
  }
  return null;
}
