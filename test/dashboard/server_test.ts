import assert from "node:assert/strict";
import { once } from "node:events";
import { globSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { DEFAULT_DASHBOARD_PORT } from "../../src/config/settings.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { liveSource } from "../../src/dashboard/live_view.ts";
import { startDashboard } from "../../src/dashboard/server.ts";
import { MAX_PAGES, Updates } from "../../src/dashboard/updates.ts";
import { Desk } from "../../src/runtime/operator/desk.ts";
import { Match } from "../../src/runtime/match.ts";
import type { Session } from "../../src/runtime/sessions/session.ts";

/** A real match that has heard nothing yet. */
function quietSession(): Session {
  const events = { onNotice() {}, onFreeKick() {} };
  const match = new Match({ team: "Us", modelFolder: null, learn: false }, null, null, events);
  match.tick(1);
  return {
    desk: new Desk("Us", match.pipeline, null, null, () => 1),
    held: false,
    status: () => match.status(1),
    close: () => Promise.resolve(match.summary()),
  };
}

async function serve(port: number | null = 0) {
  const session = quietSession();
  const { url, close } = await startDashboard(liveSource(session), port);
  // Unlike fetch, node:http lets a caller set Host.
  async function ask(method: string, path: string, headers = {}, body = "") {
    const sent = request(new URL(path, url), { method, headers, agent: false }).end(body);
    const [response] = await once(sent, "response") as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { session, url, port: Number(new URL(url).port), ask, [Symbol.asyncDispose]: close };
}

Deno.test("a stop holds, however often it is sent, until it is released", async () => {
  await using server = await serve();
  const held = async () => JSON.parse((await server.ask("GET", "/state")).body).held;
  for (const [command, expected] of [["stop", true], ["stop", true], ["release", false]]) {
    assert.equal((await server.ask("POST", `/${command}`)).status, 204);
    assert.equal(server.session.held, expected);
    assert.equal(await held(), expected);
  }
});

Deno.test("another origin or host name can neither read the state nor release", async () => {
  await using server = await serve();
  server.session.held = true;
  const strangers = [
    { origin: "http://elsewhere.example" },
    { origin: "null" },
    { origin: `http://127.0.0.1:${server.port + 1}` },
    { origin: `http://127.0.0.1:${server.port}.elsewhere.example` },
    { host: `elsewhere.example:${server.port}` },
    { host: `elsewhere.example:${server.port}`, origin: `http://elsewhere.example:${server.port}` },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" },
    { "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe" },
  ];
  for (const headers of strangers) {
    for (const [method, path] of [["GET", "/"], ["GET", "/state"], ["POST", "/release"]]) {
      assert.equal((await server.ask(method, path, headers)).status, 403, JSON.stringify(headers));
    }
  }
  assert.equal(server.session.held, true);
});

Deno.test("the desk takes commands from the page alone, and says why it refuses one", async () => {
  await using server = await serve();
  const sentOff = () => server.session.desk!.pipeline.directions.sentOff;
  const strangers = [{ origin: "http://elsewhere.example" }, { host: "elsewhere.example" }];
  for (const headers of strangers) {
    assert.equal((await server.ask("POST", "/do/off:3", headers)).status, 403);
  }
  assert.equal((await server.ask("GET", "/do/off:3")).status, 404);
  assert.deepEqual(sentOff(), []);
  assert.equal((await server.ask("POST", "/do/off:3")).status, 204);
  assert.deepEqual(sentOff(), [3]);
  const { status, body } = await server.ask("POST", "/do/start");
  assert.equal(status, 409);
  assert.match(body, /Only the referee/);
});

Deno.test("the page works as localhost too, and from a link", async () => {
  await using server = await serve();
  const host = `localhost:${server.port}`;
  const link = { host, "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" };
  assert.equal((await server.ask("GET", "/", link)).status, 200);
  assert.equal((await server.ask("POST", "/stop", { host, origin: `http://${host}` })).status, 204);
});

Deno.test("a link, a body or an unknown path changes nothing", async () => {
  await using server = await serve();
  server.session.held = true;
  assert.equal((await server.ask("GET", "/release")).status, 404);
  assert.equal((await server.ask("POST", "/release", {}, "body")).status, 413);
  for (const path of ["/toggle", "/seek/0", "/constructor"]) {
    assert.equal((await server.ask("POST", path)).status, 404);
  }
  assert.equal((await server.ask("GET", "/..%2fserver.ts")).status, 404);
  assert.equal(server.session.held, true);
});

Deno.test("the page may load only its own files, and may not be framed", async () => {
  await using server = await serve();
  const { headers } = await server.ask("GET", "/");
  const policy = String(headers["content-security-policy"]);
  assert.match(policy, /default-src 'none'/);
  assert.match(policy, /frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);
});

Deno.test("it listens on one loopback address, and not on every interface", async () => {
  await using server = await serve();
  // This would be refused as in use if the dashboard had taken the port on all addresses.
  if (Deno.build.os === "linux") Deno.listen({ hostname: "127.0.0.2", port: server.port }).close();
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
});

Deno.test("a taken port is refused when it was given, and passed over when not", async () => {
  await using first = await serve(null);
  await using second = await serve(null);
  assert.notEqual(second.port, DEFAULT_DASHBOARD_PORT);
  await assert.rejects(
    startDashboard(liveSource(quietSession()), first.port),
    (error) => error instanceof Refusal && /in use.*--dashboard-port/.test(error.message),
  );
});

Deno.test("pages that stall or leave hold up neither a stop nor another page", async () => {
  await using server = await serve();
  const poll = `GET /state HTTP/1.1\r\nHost: 127.0.0.1:${server.port}\r\n\r\n`;
  const sockets = await Promise.all(Array.from({ length: 3 * MAX_PAGES }, async (_, index) => {
    const socket = connect(server.port, "127.0.0.1").pause().on("error", () => {});
    await new Promise((sent) => socket.write(index % 3 === 0 ? poll.slice(0, 20) : poll, sent));
    return index % 3 === 1 ? socket.destroy() : socket;
  }));
  try {
    assert.equal((await server.ask("POST", "/stop")).status, 204);
    let answer;
    do answer = await server.ask("GET", "/state"); while (answer.status === 503);
    assert.equal(JSON.parse(answer.body).held, true);
  } finally {
    for (const socket of sockets) socket.destroy();
  }
});

Deno.test("an update is built once for all pages, and only so many may wait", async () => {
  let built = 0;
  const updates = new Updates(() => `update ${++built}`);
  const waiting = Array.from({ length: MAX_PAGES }, () => updates.next());
  assert.equal(updates.next(), null);
  assert.deepEqual(await Promise.all(waiting), Array(MAX_PAGES).fill("update 1"));
  assert.equal(await updates.next(), "update 2");
});

Deno.test("missing vision and referee show as faults, in words", async () => {
  await using server = await serve();
  const { gauges, problems, pitch } = JSON.parse((await server.ask("GET", "/state")).body);
  assert.deepEqual([gauges.Vision.level, gauges.Referee.level], ["bad", "bad"]);
  assert.match(problems.join(" "), /referee|vision/i);
  assert.equal(pitch, null);
});

Deno.test("every script of the page is served as written, and asks to be type-checked", async () => {
  await using server = await serve();
  const folder = new URL("../../src/dashboard/page/", import.meta.url);
  const scripts = globSync("**/*.js", { cwd: folder });
  assert.ok(scripts.length > 0);
  for (const name of scripts) {
    const { body } = await server.ask("GET", `/${name}`);
    assert.equal(body, Deno.readTextFileSync(new URL(name, folder)), name);
    assert.ok(body.startsWith("// @ts-check\n"), name);
  }
});
