/** Serves the dashboard on loopback. In a live match it shares its thread with the tick. */
import { DEFAULT_DASHBOARD_PORT } from "../config/settings.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import { LOOPBACK } from "../league/address.ts";
import { ASSETS } from "./assets.ts";
import { objectionTo, SAFETY_HEADERS } from "./guard.ts";
import type { LiveView } from "./live_view.ts";
import type { EventView } from "./replay/event_view.ts";
import type { ReplayView } from "./replay/replay_view.ts";
import { MAX_PAGES, Updates } from "./updates.ts";
import { viewAsJson } from "./view.ts";

/** One update. The page's scripts are checked against this. */
export type PageView = LiveView | ReplayView;

/** A live match or a replay, as the server sees it. */
export interface PageSource {
  view(): PageView;
  /** False where it has no such control. */
  obey(path: string): boolean;
  /** A replay's, from the one of this index on. */
  events?(first: number): EventView[];
}

export interface Dashboard {
  readonly url: string;
  close(): Promise<void>;
}

// Format
const ANY_PORT = 0;
const JSON_TYPE = "application/json";

function answer(status: number, body: string | null, type = "text/plain"): Response {
  const headers = { ...SAFETY_HEADERS, "content-type": `${type}; charset=utf-8` };
  return new Response(body, { status, headers });
}

async function route(source: PageSource, updates: Updates, request: Request): Promise<Response> {
  const { pathname: path } = new URL(request.url);
  if (request.method === "POST" && source.obey(path)) return answer(204, null);
  if (request.method === "GET") {
    const asset = ASSETS.get(path);
    if (asset) return answer(200, asset.text, asset.type);
    if (path === "/state") {
      const update = updates.next();
      if (update) return answer(200, await update, JSON_TYPE);
      return answer(503, `At most ${MAX_PAGES} pages can watch at once; close one.`);
    }
    const first = /^\/events\/(\d+)$/.exec(path)?.[1];
    if (first && source.events) {
      return answer(200, viewAsJson(source.events(Number(first))), JSON_TYPE);
    }
  }
  return answer(404, "The dashboard has no such page or control.");
}

function serve(source: PageSource, port: number): Deno.HttpServer<Deno.NetAddr> {
  const updates = new Updates(() => viewAsJson(source.view()));
  const server: Deno.HttpServer<Deno.NetAddr> = Deno.serve({
    hostname: LOOPBACK,
    port,
    onListen: () => {},
    // A refusal is the page's to show.
    onError: (error) => answer(error instanceof Refusal ? 409 : 500, messageOf(error)),
  }, (request) => {
    const objection = objectionTo(request, server.addr.port);
    return objection ? answer(objection.status, objection.text) : route(source, updates, request);
  });
  return server;
}

/** A null `port` is the usual one, or any free one if that is taken. */
export async function startDashboard(source: PageSource, port: number | null): Promise<Dashboard> {
  try {
    const server = serve(source, port ?? DEFAULT_DASHBOARD_PORT);
    return { url: `http://${LOOPBACK}:${server.addr.port}/`, close: () => server.shutdown() };
  } catch (error) {
    if (port === null) return await startDashboard(source, ANY_PORT);
    throw portRefusal(port, error);
  }
}

/** Refuses a port that `startDashboard` would, while no robot is moving yet. */
export function checkDashboardPort(port: number): void {
  try {
    Deno.listen({ hostname: LOOPBACK, port }).close();
  } catch (error) {
    throw portRefusal(port, error);
  }
}

function portRefusal(port: number, error: unknown): Refusal {
  const cause = error instanceof Deno.errors.AddrInUse ? "it is in use" : messageOf(error);
  return new Refusal(
    `The dashboard cannot listen on port ${port} (${cause}); give another --dashboard-port, ` +
      "or --no-dashboard.",
  );
}
