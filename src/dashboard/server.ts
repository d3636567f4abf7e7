/** Serves the dashboard on loopback, from the same thread as the tick. */
import { DEFAULT_DASHBOARD_PORT } from "../config/settings.ts";
import { rounded } from "../core/point.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import { LOOPBACK } from "../league/address.ts";
import type { Desk } from "../runtime/operator/desk.ts";
import type { Session } from "../runtime/sessions/session.ts";
import { ASSETS } from "./assets.ts";
import { objectionTo, SAFETY_HEADERS } from "./guard.ts";
import { MAX_PAGES, Updates } from "./updates.ts";
import { shownName, viewOf } from "./view.ts";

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

/** False where this session has no such control. */
function control(session: Session, path: string): boolean {
  const { replay } = session;
  const kick = Number(/^\/jump\/(\d+)$/.exec(path)?.[1]);
  if (path === "/stop" || path === "/release") session.held = path === "/stop";
  else if (replay === null) return false;
  else if (path === "/pause" || path === "/resume") replay.paused = path === "/pause";
  else if (path === "/step") replay.step();
  else if (kick < replay.freeKicks.length) replay.jump(kick);
  else return false;
  return true;
}

/** A refusal is the page's to show. */
function command(desk: Desk, words: string): Response {
  try {
    desk.command(words);
    return answer(204, null);
  } catch (error) {
    if (error instanceof Refusal) return answer(409, error.message);
    throw error;
  }
}

async function route(session: Session, updates: Updates, request: Request): Promise<Response> {
  const path = new URL(request.url).pathname;
  if (request.method === "POST" && control(session, path)) return answer(204, null);
  const words = /^\/do\/(.*)/.exec(path)?.[1];
  if (request.method === "POST" && words && session.desk) return command(session.desk, words);
  if (request.method === "GET") {
    const asset = ASSETS.get(path);
    if (asset) return answer(200, asset.text, asset.type);
    if (path === "/state") {
      const update = updates.next();
      if (update) return answer(200, await update, JSON_TYPE);
      return answer(503, `At most ${MAX_PAGES} pages can watch at once; close one.`);
    }
    if (path === "/free-kicks") {
      const teams = session.replay?.freeKicks.map(({ team }) => shownName(team)) ?? [];
      return answer(200, JSON.stringify(teams), JSON_TYPE);
    }
  }
  return answer(404, "The dashboard has no such page or control.");
}

/** Three decimals are finer than a pixel, and much quicker to write out than seventeen. */
function shortened(_key: string, value: unknown): unknown {
  return typeof value === "number" ? rounded(value) : value;
}

function serve(session: Session, port: number): Deno.HttpServer<Deno.NetAddr> {
  const updates = new Updates(() => JSON.stringify(viewOf(session), shortened));
  const server: Deno.HttpServer<Deno.NetAddr> = Deno.serve({
    hostname: LOOPBACK,
    port,
    onListen: () => {},
    onError: (error) => answer(500, messageOf(error)),
  }, (request) => {
    const objection = objectionTo(request, server.addr.port);
    return objection ? answer(objection.status, objection.text) : route(session, updates, request);
  });
  return server;
}

/** A null `port` is the usual one, or any free one if that is taken. */
export async function startDashboard(session: Session, port: number | null): Promise<Dashboard> {
  try {
    const server = serve(session, port ?? DEFAULT_DASHBOARD_PORT);
    return { url: `http://${LOOPBACK}:${server.addr.port}/`, close: () => server.shutdown() };
  } catch (error) {
    if (port === null) return await startDashboard(session, ANY_PORT);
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
