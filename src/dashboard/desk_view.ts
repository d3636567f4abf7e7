/** The operator's controls, each with the words that it sends to the desk. */
import { printable } from "../core/names.ts";
import type { Desk } from "../runtime/operator/desk.ts";
import type { Tick } from "../runtime/pipeline.ts";

export interface ButtonView {
  readonly label: string;
  readonly command: string;
  readonly pressed: boolean;
}

export interface DeskView {
  /** Null unless the operator is the referee. */
  readonly practice: { readonly setting: string; readonly news: string } | null;
  readonly robots: { id: number; state: string; buttons: ButtonView[] }[];
  /** Null where there is no controller to ask. */
  readonly teamPort: { readonly news: string; readonly failed: boolean } | null;
}

function settingInWords({ world, colour, directions: { area } }: Tick): string {
  if (colour === null || area === null) return "";
  const end = world.game.teams[colour].goalSide === 1 ? "left" : "right";
  const size = [area.right - area.left, area.top - area.bottom].map((side) => side.toFixed(1));
  return `${colour} attacks ${end} · ${size.join(" by ")} m`;
}

/** A marked robot stays listed while it is off the field, so that its marks can be undone. */
function robotsView(desk: Desk, { world, colour, decision }: Tick): DeskView["robots"] {
  if (colour === null) return [];
  const { noKicker, sentOff } = desk.pipeline.directions;
  const seen = world.robots[colour].map(({ id }) => id);
  const { practising, teamClient } = desk;
  return [...new Set([...seen, ...noKicker, ...sentOff])].sort((a, b) => a - b).map((id) => {
    const [broken, off] = [noKicker.includes(id), sentOff.includes(id)];
    const keeper = world.game.teams[colour].keeper === id;
    const buttons = [
      { label: "Kicker broken", command: `${broken ? "mended" : "broken"}:${id}`, pressed: broken },
      { label: "Send off", command: `${off ? "on" : "off"}:${id}`, pressed: off },
    ];
    if (practising || teamClient) {
      const command = `keeper:${keeper && practising ? "none" : id}`;
      buttons.push({ label: "Keeper", command, pressed: keeper });
    }
    const leaving = decision?.awaitingPickUp.includes(id) ? "lift it" : "leaving";
    return { id, state: !seen.includes(id) ? "unseen" : off ? leaving : "", buttons };
  });
}

export function deskView(desk: Desk, tick: Tick | null): DeskView {
  const { practice, practising, teamClient } = desk;
  const pending = teamClient?.pending.map((wish) => ` To be asked for: ${wish}.`).join("");
  return {
    practice: practice && practising
      ? { setting: tick ? settingInWords(tick) : "", news: practice.news ?? "" }
      : null,
    robots: tick ? robotsView(desk, tick) : [],
    teamPort: teamClient && !practising
      ? { news: printable(teamClient.news) + pending, failed: teamClient.failed }
      : null,
  };
}
