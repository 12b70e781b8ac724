/** What has gone wrong. */

import type { JSX } from "preact";
import type { Address } from "../address";
import type { Trouble } from "../trouble";

interface Props {
  text?: string;
  mistake?: Trouble["mistake"];
  id?: string;
}

export function Problem({ text, mistake, id }: Props): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert" id={id}>
      {text}
      {mistake && (
        <code>
          {mistake[0]}
          <mark>{mistake[1]}</mark>
          {mistake[2]}
        </code>
      )}
    </p>
  ) : null;
}

export function AddressProblems({ address }: { address: Address }): JSX.Element | null {
  return <Problem text={[...address.problems].join(" ")} />;
}
