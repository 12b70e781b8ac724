/** What outlasts a reload. If the storage is denied or full, it lasts only until one. */

type Area = "sessionStorage" | "localStorage";

const denied = new Map<string, string>();

export function recall(key: string, area: Area = "sessionStorage"): string | undefined {
  try {
    return denied.get(key) ?? window[area].getItem(`chomp ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string, area: Area = "sessionStorage"): void {
  try {
    window[area].setItem(`chomp ${key}`, value);
    denied.delete(key);
  } catch {
    denied.set(key, value);
  }
}
