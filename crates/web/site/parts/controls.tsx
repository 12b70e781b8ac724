/** Choices and buttons. */

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

interface ChoiceProps<K extends string> {
  legend: string;
  choices: Record<K, string>;
  chosen: K;
  choose: (choice: K) => void;
  /** What the visitor should know before choosing. */
  note?: string;
}

export function Choice<K extends string>(props: ChoiceProps<K>): JSX.Element {
  const name = useId();
  return (
    <fieldset aria-describedby={props.note && name}>
      <legend>{props.legend}</legend>
      {(Object.keys(props.choices) as K[]).map((key) => (
        <label key={key}>
          <input
            type="radio"
            name={name}
            checked={key === props.chosen}
            onChange={() => props.choose(key)}
          />
          {props.choices[key]}
        </label>
      ))}
      {props.note && (
        <p class="help" id={name}>
          {props.note}
        </p>
      )}
    </fieldset>
  );
}

/** A button that keeps the focus when it has nothing left to do, as a disabled one would not. */
export function Action(props: { label: string; can: boolean; act: () => void }): JSX.Element {
  return (
    <button aria-disabled={!props.can} onClick={() => props.can && props.act()}>
      {props.label}
    </button>
  );
}

export function Copy({ label, text }: { label: string; text: string }): JSX.Element {
  const [last, setLast] = useState({ text: "", outcome: "" });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, outcome: "Copied." });
    } catch {
      setLast({ text, outcome: "The browser does not allow copying here." });
    }
  }
  return (
    <span class="row">
      <button onClick={() => void copy()}>{label}</button>
      <span role="status">{last.text === text && last.outcome}</span>
    </span>
  );
}

export function Download(props: { label: string; name: string; text: string }): JSX.Element {
  function save(): void {
    const href = URL.createObjectURL(new Blob([props.text]));
    Object.assign(document.createElement("a"), { href, download: props.name }).click();
    // Safari reads the address only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return <button onClick={save}>{props.label}</button>;
}
