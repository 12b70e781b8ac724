/** Why work has no answer, in words for the visitor. */
export class Trouble extends Error {
  /** Whether the request itself is refused, so that trying again is of no use. */
  readonly isRefusal: boolean;
  /** The typed text before a mistake, the mistake, and the text after it. */
  readonly mistake?: [string, string, string];

  constructor(message: string, details: Partial<Pick<Trouble, "isRefusal" | "mistake">> = {}) {
    super(message);
    this.isRefusal = details.isRefusal ?? false;
    this.mistake = details.mistake;
  }
}
