/** What outlasts a reload. A browser may deny the storage, and then it lasts only until one. */

type Area = "sessionStorage" | "localStorage";

const denied = new Map<string, string>();

export function recall(key: string, area: Area = "sessionStorage"): string | undefined {
  try {
    return window[area].getItem(`chomp ${key}`) ?? denied.get(key);
  } catch {
    return denied.get(key);
  }
}

export function remember(key: string, value: string, area: Area = "sessionStorage"): void {
  try {
    window[area].setItem(`chomp ${key}`, value);
  } catch {
    denied.set(key, value);
  }
}
