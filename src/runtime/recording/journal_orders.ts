/**
 * A tick's targets and roles in the journal. A row is `[id, x, y, role]`, less the role where that
 * is as in the line before, and less the target too where both are.
 */
import type { Vec } from "../../core/vec.ts";

export interface RecordedOrder {
  readonly id: number;
  /** It is not escaped. */
  readonly role: string;
  /** After the rules, in vision's frame, to the centimetre. */
  readonly target: Vec;
}

function centimetres(metres: number): number {
  return Math.round(metres * 100) / 100;
}

export function orderRows(
  orders: readonly RecordedOrder[],
  before: readonly RecordedOrder[],
): (number | string)[][] {
  return orders.map(({ id, role, target }) => {
    const x = centimetres(target.x), y = centimetres(target.y);
    const last = before.find((order) => order.id === id);
    if (last?.role !== role) return [id, x, y, role];
    return centimetres(last.target.x) === x && centimetres(last.target.y) === y ? [id] : [id, x, y];
  });
}

/** Leaves out a row that is damaged, or that leans on one that was. */
export function ordersInRows(rows: unknown, before: readonly RecordedOrder[]): RecordedOrder[] {
  const orders: RecordedOrder[] = [];
  for (const row of Array.isArray(rows) ? rows : []) {
    if (!Array.isArray(row) || !Number.isInteger(row[0])) continue;
    const last = before.find((order) => order.id === row[0]);
    const [id, x = last?.target.x, y = last?.target.y, role = last?.role] = row;
    if (typeof role !== "string" || !Number.isFinite(x) || !Number.isFinite(y)) continue;
    orders.push({ id, role, target: { x, y } });
  }
  return orders;
}
