/** Returns the time in Unix seconds. Logs and the emulator hand in their own. */
export type Clock = () => number;

/** Starts at the system's time and then runs steadily, whatever the system clock does. */
export const steadyClock: Clock = () => (performance.timeOrigin + performance.now()) / 1000;
