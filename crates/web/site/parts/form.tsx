/** The form in which a board is typed. */

import type { JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { check } from "../engine";
import type { Request } from "../requests";
import type { Trouble } from "../trouble";
import { forgetSetbacks, useWork } from "../work";
import { Problem } from "./messages";
import { Status } from "./status";

export interface Fields {
  typed: string[];
  /** Whether the fields differ from the address, and whether that has been submitted. */
  stage: "shown" | "edited" | "submitted";
  set: (stage: Fields["stage"], typed: string[]) => void;
}

/** The text of some fields, which goes back to these values whenever they change. */
export function useFields(values: string[]): Fields {
  const [draft, setDraft] = useState<Omit<Fields, "set"> | null>(null);
  const held = JSON.stringify(values);
  useLayoutEffect(() => setDraft(null), [held]);
  return {
    ...(draft ?? { typed: values, stage: "shown" }),
    set: (stage, typed) => setDraft(stage === "shown" ? null : { stage, typed }),
  };
}

interface Props {
  fields: Fields;
  labels: string[];
  help: string;
  action: string;
  /** What is wrong with the values that the address holds. */
  refusal?: Trouble;
  /** If this is refused, the text stays in the fields and nothing else changes. */
  request: (typed: string[]) => Request;
  accept: (typed: string[]) => void;
}

export function BoardForm(props: Props): JSX.Element {
  const { typed, stage, set } = props.fields;
  const id = useId();
  const trimmed = typed.map((text) => text.trim());
  const checked = useWork(stage === "submitted" ? check(props.request(trimmed)) : null);
  const refusal = stage === "shown" ? props.refusal : checked.refusal;

  useLayoutEffect(() => {
    if (checked.answer === undefined) return;
    set("shown", []);
    props.accept(trimmed);
  });

  function submit(event: Event): void {
    event.preventDefault();
    forgetSetbacks();
    set("submitted", typed);
  }

  return (
    <form onSubmit={submit}>
      <div class="row">
        {props.labels.map((label, index) => (
          <label key={label}>
            {label}
            <input
              value={typed[index]}
              onInput={(event) => set("edited", typed.with(index, event.currentTarget.value))}
              aria-invalid={Boolean(refusal)}
              aria-describedby={refusal ? `${id}-problem` : `${id}-help`}
              autocapitalize="off"
              autocomplete="off"
              spellcheck={false}
            />
          </label>
        ))}
        <button class="main">{props.action}</button>
      </div>
      <Problem text={refusal?.message} mistake={refusal?.mistake} id={`${id}-problem`} />
      <Status job={checked.job} />
      <p class="help" id={`${id}-help`}>
        {props.help}
      </p>
    </form>
  );
}
