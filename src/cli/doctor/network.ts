/** Listens to the field for a few seconds, and judges what was heard. */
import { BlockList } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../../config/config_file.ts";
import { steadyClock } from "../../core/clock.ts";
import { fieldInWords } from "../../game/field.ts";
import type { WorldState } from "../../game/state.ts";
import type { Stream } from "../../league/messages.ts";
import { colourNamed, identify } from "../../runtime/identity.ts";
import { addressesOf, fallbackOf, worldOptionsOf } from "../../runtime/match_options.ts";
import { Inputs, SLOW_CAMERA } from "../../runtime/sessions/inputs.ts";
import { World, type WorldHealth } from "../../world/world.ts";
import type { Finding } from "./finding.ts";

export interface NetworkCheck {
  readonly world: WorldState;
  readonly findings: Finding[];
}

function senderInWords(sender: string): string {
  const names = Deno.networkInterfaces().filter(({ family, address, cidr }) => {
    if (family !== "IPv4") return false;
    const subnet = new BlockList();
    subnet.addSubnet(address, Number(cidr.split("/")[1]));
    return subnet.check(sender);
  }).map(({ name }) => name);
  return `from ${sender} on ${names.join(" or ") || "no subnet of this computer"}`;
}

function streamFinding(stream: Stream, senders: ReadonlySet<string>, inputs: Inputs): Finding {
  if (senders.size > 0) {
    const text = `Heard ${[...senders].map(senderInWords).join(", and ")}.`;
    return { check: stream, result: "ok", text };
  }
  const text = `Nothing on ${inputs.describe(stream)}; check the cable and the firewall, and ` +
    `give this field's address with --${stream}.`;
  return { check: stream, result: "failed", text };
}

function cameraFinding({ cameras }: WorldHealth): Finding {
  const check = "cameras";
  if (cameras.length === 0) {
    return { check, result: "failed", text: "No camera is heard; start the vision program." };
  }
  const rates = cameras.map(({ id, rate }) => `camera ${id} at ${Math.round(rate)} Hz`).join(", ");
  return cameras.some(({ rate }) => rate < SLOW_CAMERA)
    ? { check, result: "warning", text: `Slow: ${rates}; use a cable, and tell the organisers.` }
    : { check, result: "ok", text: `Heard ${rates}.` };
}

function geometryFinding({ field }: WorldState): Finding {
  if (field) return { check: "field", result: "ok", text: `It is ${fieldInWords(field)}.` };
  const text = "No geometry was heard; have it turned on in vision, or give --division.";
  return { check: "field", result: "failed", text };
}

function teamFinding(world: WorldState, settings: Settings): Finding {
  const failed = (text: string): Finding => ({ check: "team", result: "failed", text });
  const { team } = settings;
  const { yellow, blue } = world.game.teams;
  if (world.refereeReceived === null) {
    return failed("The name cannot be checked until the referee is heard; mend that first.");
  }
  if (team === undefined) {
    return failed(`The referee names "${yellow.name}" and "${blue.name}"; give ours with --team.`);
  }
  const identity = identify(world, team, colourNamed(team, world.game), fallbackOf(settings));
  const ours = identity.colour && identity.world.game.teams[identity.colour];
  if (!ours || !identity.sideKnown) return failed(`Robots would wait: ${identity.waiting}.`);
  const robots = world.robots[identity.colour].map(({ id }) => id);
  const text = `We are ${identity.colour}, defending ${ours.goalSide === 1 ? "+x" : "-x"}, with ` +
    `keeper ${ours.keeper}; vision sees our robots: ${robots.join(", ") || "none"}`;
  const remedy = "put the keeper on the field, or give the referee its id";
  return robots.some((id) => id === ours.keeper)
    ? { check: "team", result: "ok", text: `${text}.` }
    : { check: "team", result: "warning", text: `${text}; ${remedy}.` };
}

export async function listenToField(settings: Settings, seconds: number): Promise<NetworkCheck> {
  const addresses = addressesOf(settings);
  const senders = new Map([...addresses.keys()].map((stream) => [stream, new Set<string>()]));
  const options = worldOptionsOf(settings);
  const filter = new World(options);
  const inputs = await Inputs.open(addresses, { interfaceName: settings.interface, yields: true });
  inputs.onDatagram = (datagram) => {
    senders.get(datagram.stream)!.add(datagram.sender!);
    filter.ingest(datagram);
  };
  await sleep(seconds * 1000);
  await inputs.close();

  const world = filter.snapshot(steadyClock());
  const health = filter.health(world.time);
  const garbled = Object.entries(health.malformed).filter(([, count]) => count > 0);
  const warnings = [
    ...health.warnings,
    ...garbled.map(([stream, count]) =>
      `${count} packets were not ${stream} messages; check the port given with --${stream}.`
    ),
  ];
  const findings: Finding[] = [
    ...[...senders].map(([stream, heard]) => streamFinding(stream, heard, inputs)),
    ...options.source === "vision" ? [cameraFinding(health)] : [],
    geometryFinding(world),
    ...warnings.map((text) => ({ check: "network", result: "warning", text } as const)),
    teamFinding(world, settings),
  ];
  return { world, findings };
}
