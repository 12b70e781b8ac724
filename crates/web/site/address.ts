/** The address holds all state, after the # so that any file host serves it: #/play?board=4x7. */

import { useEffect, useState } from "preact/hooks";

export type Changes = Record<string, string | null>;

export class Address {
  readonly view: string;
  /** What was wrong with the settings that have been read. */
  readonly problems = new Set<string>();
  readonly #settings: URLSearchParams;

  constructor(hash: string) {
    const [, view = "", query] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
    this.view = view.toLowerCase() || "play";
    this.#settings = new URLSearchParams(query);
  }

  text(name: string, usual: string): string {
    return this.#settings.get(name) ?? usual;
  }

  /** One of the keys, and by default the first. */
  choice<K extends string>(name: string, choices: Record<K, unknown>): K {
    const keys = Object.keys(choices) as [K, ...K[]];
    const given = this.text(name, keys[0]);
    const known = keys.find((key) => key === given.toLowerCase());
    if (!known) this.#object(name, given, `one of ${keys.join(", ")}`);
    return known ?? keys[0];
  }

  isOn(name: string): boolean {
    return this.choice(name, { off: 0, on: 0 }) === "on";
  }

  /** A whole number in a range, and by default its least. */
  number(name: string, least: number, most: number): number {
    const given = this.text(name, String(least));
    const isGood = /^\d+$/.test(given) && least <= +given && +given <= most;
    if (!isGood) this.#object(name, given, `from ${least} to ${most}`);
    return isGood ? +given : least;
  }

  #object(name: string, given: string, wanted: string): void {
    this.problems.add(`The address has ${name}=${given}, but ${name} must be ${wanted}.`);
  }

  /** The address with these settings changed, or removed by null. */
  with(changes: Changes): string {
    const settings = new URLSearchParams(this.#settings);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) settings.delete(name);
      else settings.set(name, value);
    }
    const readable = String(settings).replace(/%2C|%2F/g, decodeURIComponent);
    return `#/${this.view}${readable && "?"}${readable}`;
  }
}

export const linkTo = (view: string, settings: Changes): string => new Address(view).with(settings);

/** Goes on from the address as it is now. Back undoes it. */
export function go(changes: Changes): void {
  location.hash = new Address(location.hash).with(changes);
}

/** The same for what is no step of the visitor's, and Back passes over. */
export function amend(changes: Changes): void {
  location.replace(new Address(location.hash).with(changes));
}

export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return new Address(hash);
}
