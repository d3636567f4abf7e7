import { MANUAL_SPEED_LIMIT } from "../../../hardware/gate.ts";
import { serialPortsInWords } from "../../../hardware/links/serial_ports.ts";
import { startRadio } from "../../../hardware/radio.ts";
import { loadSettings } from "../../config/config_file.ts";
import { amount, choice, robotId } from "../../config/setting.ts";
import { PORT_SETTINGS, SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { COLOURS } from "../../game/colour.ts";
import { DEFAULT_ADDRESSES } from "../../league/address.ts";
import { AXES, type Axis, type TestMove, type Verdict } from "../../runtime/manual/drive_check.ts";
import { ManualDrive } from "../../runtime/manual/manual_drive.ts";
import { linkOf, radioOptionsOf } from "../../runtime/match_options.ts";
import { Inputs } from "../../runtime/sessions/inputs.ts";
import { CONFIG_FLAG, defineCommand, requiredFlag } from "../command.ts";
import { endRequested } from "../process/ending.ts";
import { hasKeyboard, watchKeys } from "../terminal/controls.ts";
import { Screen } from "../terminal/screen.ts";

// Tuning
/** m/s. */
const DEFAULT_SPEED = 0.3;
/** rad/s. */
const TURN_RATE = 1;

function movesAt(speed: number): ReadonlyMap<string, TestMove> {
  return new Map<string, TestMove>([
    ["w", { axis: "forward", speed }],
    ["s", { axis: "forward", speed: -speed }],
    ["a", { axis: "left", speed }],
    ["d", { axis: "left", speed: -speed }],
    ["q", { axis: "turn", speed: TURN_RATE }],
    ["e", { axis: "turn", speed: -TURN_RATE }],
  ]);
}

function checklist(verdicts: ReadonlyMap<Axis, Verdict>): string {
  return AXES.map((axis) => {
    const good = verdicts.get(axis)?.good ?? null;
    return `${axis}: ${good === null ? "not checked" : good ? "right" : "FAILED"}`;
  }).join(" | ");
}

export default defineCommand({
  usage: "--robot ID --port PATH",
  files: null,
  flags: {
    robot: robotId("the robot to drive"),
    speed: amount("M/S", `how fast (${DEFAULT_SPEED})`, [0.05, MANUAL_SPEED_LIMIT]),
    colour: choice(COLOURS, "its colour in vision (whichever moves)"),
    ...CONFIG_FLAG,
    ...PORT_SETTINGS,
    codec: SETTINGS.codec,
    vision: SETTINGS.vision,
    interface: SETTINGS.interface,
    duration: SETTINGS.duration,
  },
  async run({ robot, speed = DEFAULT_SPEED, ...flags }) {
    const id = requiredFlag(robot, "--robot ID", "The robot");
    const settings = await loadSettings(flags);
    const link = linkOf(settings);
    if (link === null || link.kind === "simulator") {
      throw new Refusal(
        `The dongle is missing; give --port (ports here: ${serialPortsInWords()}).`,
      );
    }
    if (settings.ids && !settings.ids.includes(id)) {
      throw new Refusal(`Robot ${id} is not among the ids that we may drive; add it to "ids".`);
    }
    if (!hasKeyboard()) {
      throw new Refusal("The robot moves only while a key is held; run this in a terminal.");
    }

    const screen = new Screen();
    const verdicts = new Map<Axis, Verdict>();
    const vision = settings.vision ?? DEFAULT_ADDRESSES.vision;
    const manner = { interfaceName: settings.interface, yields: true };
    const inputs = await Inputs.open(new Map([["vision", vision]]), manner);
    const radioOptions = radioOptionsOf({ ...settings, ids: [id] }, link);
    const radio = await startRadio({ ...radioOptions, mode: "manual" });
    const ended = endRequested(flags.duration);
    const onVerdict = (verdict: Verdict): void => {
      verdicts.set(verdict.axis, verdict);
      screen.result(verdict.text);
    };
    const colour = settings.colour ?? null;
    const drive = new ManualDrive({ id, colour, radio, inputs, onVerdict });
    const moves = movesAt(speed);
    using _keys = watchKeys((typed) => {
      const move = moves.get(typed.at(-1)!.toLowerCase());
      // An arrow key arrives as an escape sequence that ends in a letter.
      if (move && !typed.includes("\x1b")) drive.press(move);
      else drive.release();
    });
    screen.notice(`Robot ${id}: hold w/s for forward/back, a/d for left/right, q/e to turn.`);
    screen.notice("Hold w, a and q for two seconds each to check them. Ctrl-C ends.");
    await screen.showStatusUntil(ended, () => radio.status().fault ?? checklist(verdicts));
    await drive.close();
    screen.result(checklist(verdicts));
    await screen.close();
  },
});
