import { existsSync } from "node:fs";
import { DEFAULT_CODEC } from "../../../firmware-protocol/codec.ts";
import { codecFor } from "../../../hardware/links/open_link.ts";
import { serialPortsInWords } from "../../../hardware/links/serial_ports.ts";
import { startRadio } from "../../../hardware/radio.ts";
import { DEFAULT_LATENCY, type Radio } from "../../../hardware/radio_types.ts";
import { loadSettings, type Settings } from "../../config/config_file.ts";
import { stateFolder } from "../../config/home.ts";
import { choice, floorArea, robotId, text, toggle } from "../../config/setting.ts";
import { PORT_SETTINGS, ROBOT_LIMIT_SETTINGS, SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { COLOURS } from "../../game/colour.ts";
import { Calibration } from "../../runtime/calibration/calibration.ts";
import type { Findings } from "../../runtime/calibration/findings.ts";
import {
  addressesOf,
  linkOf,
  radioOptionsOf,
  worldOptionsOf,
} from "../../runtime/match_options.ts";
import { Inputs } from "../../runtime/sessions/inputs.ts";
import { Metronome } from "../../runtime/sessions/metronome.ts";
import { OperatorStop } from "../../runtime/sessions/operator_stop.ts";
import { conditionsInWords, drawRobot } from "../../sim/conditions.ts";
import { labWith } from "../../sim/lab.ts";
import { DEMO_VENUE } from "../../sim/live.ts";
import { checkCalibrationFile, saveFindings, withFindings } from "../calibration_file.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { DRY_RUN_FLAGS, openDryRun, planDryRun } from "../dry_run.ts";
import { endRequested } from "../process/ending.ts";
import { onlySettings } from "../rehearsal_settings.ts";
import { hasKeyboard, OperatorKeys, RELEASE_KEYS, watchKeys } from "../terminal/controls.ts";
import { printJson, printLines, warn } from "../terminal/output.ts";
import { Screen } from "../terminal/screen.ts";

interface Bench extends AsyncDisposable {
  readonly radio: Radio;
  readonly inputs: Inputs;
  readonly kickScale: number;
}

const STOPPED = "The operator has stopped the run.";

async function openBench(settings: Settings): Promise<Bench> {
  const link = linkOf(settings);
  if (link === null) {
    throw new Refusal(
      `The dongle is missing; give --port (ports here: ${serialPortsInWords()}), or try --dry-run.`,
    );
  }
  const options = { ...radioOptionsOf(settings, link), mode: "calibration" } as const;
  const { kickScale = 1 } = await codecFor(options);
  const addresses = addressesOf({ ...settings, source: "vision" });
  await using opened = new AsyncDisposableStack();
  const radio = opened.adopt(await startRadio(options), (radio) => radio.close());
  if (new OperatorStop(stateFolder(), link, settings.team ?? "", addresses.get("referee")!).held) {
    throw new Refusal("The operator's stop is held for these robots; release it in field first.");
  }
  const inputs = await Inputs.open(addresses, { interfaceName: settings.interface, yields: true });
  opened.defer(() => inputs.close());
  const kept = opened.move();
  return { radio, inputs, kickScale, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

async function openRehearsal(settings: Settings, flags: Settings, seed: number): Promise<Bench> {
  const ids = settings.ids!;
  const plan = await planDryRun(settings, flags);
  const radioOptions = { ...plan.radio, ids, teamSize: 1, mode: "calibration" } as const;
  const ourRobots = drawRobot(seed);
  const venue = { ...labWith(ids[0]!), ourRobots };
  const dryRun = await openDryRun({ ...plan, radio: radioOptions }, { seed }, warn, venue);
  const { speed, acceleration, turnRate, turnAcceleration } = ourRobots.limits;
  warn(
    `In the emulator, the robot does ${speed} m/s, ${acceleration} m/s², ${turnRate} rad/s and ` +
      `${turnAcceleration} rad/s²; ${conditionsInWords(dryRun.conditions)}.`,
  );
  const link = { kind: "emulator", port: 0, baud: null } as const;
  const { kickScale = 1 } = await codecFor({ ...radioOptions, link });
  const { inputs } = dryRun, radio = dryRun.radio!;
  const close = async (): Promise<void> => {
    await radio.close();
    await inputs.close();
    await dryRun[Symbol.asyncDispose]();
  };
  return { radio, inputs, kickScale, [Symbol.asyncDispose]: close };
}

/** Runs the procedure in real time, and throws if it is cut short. */
async function measure(bench: Bench, settings: Settings, asks: boolean): Promise<Findings> {
  const { radio, inputs, kickScale } = bench;
  const screen = new Screen();
  const calibration = new Calibration({
    radio,
    kickScale,
    latency: settings.latency ?? DEFAULT_LATENCY,
    colour: settings.colour ?? null,
    area: settings["practice-area"] ?? null,
    world: worldOptionsOf(settings),
    asks,
    onNotice(text) {
      screen.notice(text);
      if (asks) screen.notice(`Type ${RELEASE_KEYS} to start the robot. Any key then stops it.`);
    },
  });
  for (const caution of radio.cautions) screen.notice(caution);
  const ended = Promise.withResolvers<void>();
  const stop = (): void => calibration.abort(STOPPED);
  endRequested().then(stop);
  const answer = new OperatorKeys((held) => held ? stop() : calibration.proceed(), stop);
  using _keys = watchKeys((typed) => calibration.asking ? answer.type(typed) : stop());
  const metronome = new Metronome(radio.period, (time) => {
    calibration.tick(time);
    if (calibration.outcome !== null) ended.resolve();
  });
  inputs.onDatagram = (datagram) => {
    metronome.catchUp(datagram.received);
    calibration.ingest(datagram);
  };
  const status = (): string => calibration.asking ? `> ${answer.line}` : calibration.stage;
  await screen.showStatusUntil(ended.promise, status);
  metronome.stop();
  await screen.close();
  if (calibration.outcome instanceof Refusal) throw calibration.outcome;
  return calibration.outcome!;
}

export default defineCommand({
  usage: "--robot ID --port PORT [--yes] [--out FILE] | --dry-run",
  files: null,
  flags: {
    robot: robotId("the robot to measure"),
    yes: toggle("ask nothing: the floor is clear"),
    out: text("FILE", "the settings file to write into (that of --config, for a real robot)"),
    speed: { ...ROBOT_LIMIT_SETTINGS.speed, help: "the fastest to try (the robot's speed limit)" },
    "practice-area": floorArea("the floor to keep to (the cameras' view, within the lines)"),
    colour: choice(COLOURS, "its colour in vision (that of the only robot with this id)"),
    "dry-run": toggle("measure an emulated robot, with no dongle and no network"),
    seed: { ...DRY_RUN_FLAGS.seed, help: `in a dry run, which robot (${DEMO_VENUE.seed})` },
    ...CONFIG_FLAG,
    ...PORT_SETTINGS,
    codec: SETTINGS.codec,
    rate: SETTINGS.rate,
    sim: SETTINGS.sim,
    vision: SETTINGS.vision,
    referee: SETTINGS.referee,
    interface: SETTINGS.interface,
    division: SETTINGS.division,
    ...JSON_FLAG,
  },
  async run({ robot, yes, out, speed, "dry-run": dry, seed, json, config, ...flags }) {
    const id = requiredFlag(robot, "--robot ID", "The robot");
    if (seed !== undefined && !dry) {
      throw new Refusal("--seed belongs to a dry run; drop it or add --dry-run.");
    }
    // An existing file's codec and kick lines are what the new figures must fit in with.
    const source = config ?? (out !== undefined && existsSync(out) ? out : undefined);
    const given = await loadSettings({ ...flags, ...source !== undefined && { config: source } });
    if (given.port !== undefined && given.sim !== undefined) {
      throw new Refusal("--port and --sim cannot be used together; give one of them.");
    }
    if (given.ids && !given.ids.includes(id)) {
      throw new Refusal(`Robot ${id} is not among the ids that we may drive; add it to "ids".`);
    }
    const limits = { ...given.robot?.get(id), ...speed !== undefined && { speed } };
    const settings = { ...given, ids: [id], "team-size": 1, robot: new Map([[id, limits]]) };
    // An emulated robot's figures go into the team's own file only if that is named outright.
    const target = out ?? (dry || settings.sim ? undefined : config);
    const codec = settings.sim ? DEFAULT_CODEC : settings.codec ?? DEFAULT_CODEC;
    if (target !== undefined) await checkCalibrationFile(target, config, codec);
    if (!yes && !hasKeyboard()) {
      throw new Refusal(
        "The robot will drive and kick at full speed, and there is no terminal to ask in; " +
          "clear the floor and add --yes.",
      );
    }

    let findings: Findings;
    {
      await using bench = dry
        ? await openRehearsal(settings, flags, seed ?? DEMO_VENUE.seed)
        : await openBench(settings);
      findings = await measure(
        bench,
        dry ? { ...onlySettings(settings, ["latency"]), ...flags } : settings,
        !yes,
      );
    }
    // The figures come first, so that they are not lost if the file cannot be written.
    if (json) printJson(findings);
    else printLines(withFindings("", findings).trimEnd().split("\n"));
    for (const note of findings.notes) warn(note);
    if (target === undefined) return warn("Nothing was written; --out FILE keeps the figures.");
    await saveFindings(target, config, findings, codec);
    warn(`Written to ${target}.`);
  },
});
