/** Figures as people read them. */

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function milliseconds(seconds: number): string {
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** Such as "1 kick" and "3 kicks". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function targetInWords(receiver: number | null): string {
  return receiver === null ? "the goal" : `robot ${receiver}`;
}

/** "firstHalf" becomes "first half". */
export function spacedOut(camelCase: string): string {
  return camelCase.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
