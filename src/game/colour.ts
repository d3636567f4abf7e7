export type Colour = "yellow" | "blue";

export const COLOURS: readonly ["yellow", "blue"] = ["yellow", "blue"];

export function otherColour(colour: Colour): Colour {
  return colour === "yellow" ? "blue" : "yellow";
}
