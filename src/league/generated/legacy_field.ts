// Generated from ../proto/legacy_field.proto by tools/build_protobuf.ts. Do not edit.
import type { StrictReader, Unchecked } from "../packets/wire.ts";

export interface SslLegacyFieldSize {
  length: number | null;
  width: number | null;
  margin: number | null;
  goalWidth: number | null;
  goalDepth: number | null;
  centreRadius: number | null;
  defenceRadius: number | null;
  defenceStretch: number | null;
}

export function readSslLegacyFieldSize(pbf: StrictReader, end: number): SslLegacyFieldSize {
  const obj: Unchecked<SslLegacyFieldSize> = {
    length: null,
    width: null,
    margin: null,
    goalWidth: null,
    goalDepth: null,
    centreRadius: null,
    defenceRadius: null,
    defenceStretch: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 16) obj.length = pbf.readVarint(true);
    else if (field === 24) obj.width = pbf.readVarint(true);
    else if (field === 32) obj.margin = pbf.readVarint(true);
    else if (field === 48) obj.goalWidth = pbf.readVarint(true);
    else if (field === 56) obj.goalDepth = pbf.readVarint(true);
    else if (field === 72) obj.centreRadius = pbf.readVarint(true);
    else if (field === 80) obj.defenceRadius = pbf.readVarint(true);
    else if (field === 88) obj.defenceStretch = pbf.readVarint(true);
    else pbf.skipUnknownField();
  }
  return obj as SslLegacyFieldSize;
}
