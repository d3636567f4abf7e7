import { matchNames, resolveTeam } from "../../core/names.ts";
import { COLOURS } from "../../game/colour.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import { refereeIn } from "../../league/packets/referee.ts";

/** The referee's spelling of a part of a name. It reads only as far as that team's first play. */
export async function teamInLog(path: string, name: string): Promise<string> {
  const teams = new Set<string>();
  for await (const batch of readLog(path)) {
    for (const packet of batch.map(refereeIn).filter((packet) => packet !== null)) {
      const names = COLOURS.map((colour) => packet[colour].name).filter(Boolean);
      for (const one of names) teams.add(one);
      // In a halt the names may still be those of the match before.
      const settled = packet.command.kind !== "halt" && matchNames(name, names).length > 0;
      if (settled) return resolveTeam(name, names);
    }
  }
  return resolveTeam(name, [...teams]);
}
