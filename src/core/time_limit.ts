/** Cuts off a team's own code when it does not return, so that its thread is not lost with it. */
import { createContext, Script } from "node:vm";

// Tuning
/** Code that was cut off is left alone for this many times its limit, so that the rest can run. */
const REST = 2;

const CALL = new Script("call()");

/** Returns a runner that throws where a call takes more than `seconds`, and for a while after. */
export function timeLimit(seconds: number): <Result>(call: () => Result) => Result {
  const context = createContext();
  const timeout = seconds * 1000;
  const overrun = (): Error => new Error(`it did not return within ${seconds} s`);
  let restsUntil = -Infinity;
  return (call) => {
    if (performance.now() < restsUntil) throw overrun();
    context.call = call;
    try {
      return CALL.runInContext(context, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      restsUntil = performance.now() + REST * timeout;
      throw overrun();
    }
  };
}
