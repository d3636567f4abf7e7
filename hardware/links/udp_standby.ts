/**
 * The standby for a UDP link: a second Deno process, since a shell cannot send datagrams. It loads
 * nothing of ours, reads its stops from standard input, and sends them when that input ends.
 */
import { spawn } from "node:child_process";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Address } from "../../src/league/address.ts";
import type { Standby } from "./standby.ts";

export interface LastDatagram {
  /** Where the link sent from, as a peer may obey no other sender. */
  readonly from: Address;
  readonly to: Address;
  readonly bytes: readonly number[];
  /** The silence that must follow it. */
  readonly seconds: number;
}

// Tuning
/** A dying process may let go of its port a moment after its pipes. */
const BIND_RETRY = { tries: 40, milliseconds: 5 };

export function startUdpStandby(stops: readonly LastDatagram[]): Standby {
  const args = ["run", "--allow-net", "--no-config", "--no-lock", import.meta.url];
  // A session of its own keeps it out of reach of whatever kills our group.
  const child = spawn(Deno.execPath(), args, {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });
  // A match goes on without a standby, as it does when someone ends it.
  const ended = once(child, "exit").catch(() => {});
  child.stdin?.on("error", () => {}).write(JSON.stringify(stops));
  return {
    async dismiss() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}

/** Null while the port stays taken: a new match then holds it, and the robots are its own. */
async function socketAt({ host, port }: Address): Promise<Socket | null> {
  for (let tries = BIND_RETRY.tries; tries > 0; tries--) {
    const socket = createSocket("udp4");
    try {
      await once(socket.bind(port, host), "listening");
      return socket.on("error", () => {});
    } catch {
      socket.close();
      await sleep(BIND_RETRY.milliseconds);
    }
  }
  return null;
}

async function sendAll(stops: readonly LastDatagram[]): Promise<void> {
  const socket = await socketAt(stops[0]!.from);
  if (socket === null) return;
  for (const { to, bytes, seconds } of stops) {
    await new Promise((sent) => socket.send(Uint8Array.from(bytes), to.port, to.host, sent));
    if (seconds > 0) await sleep(seconds * 1000);
  }
  socket.close();
}

if (import.meta.main) {
  // Under this name it outlives `killall deno`, where the system lets a process choose one.
  process.title = "robot-standby";
  const stops: LastDatagram[] = await new Response(Deno.stdin.readable).json();
  await Promise.all([...Map.groupBy(stops, ({ from }) => from.port).values()].map(sendAll));
}
