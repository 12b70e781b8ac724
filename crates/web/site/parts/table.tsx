import type { JSX } from "preact";
import { Digits } from "./numbers";

/** A table that never scrolls sideways, as a number that is cut off reads as another. */
export function Table(props: { name: string; head: string[]; rows: string[][] }): JSX.Element {
  const head = props.head.map((name) =>
    name.replace("p_positions", "lost positions").replaceAll("_", " "),
  );
  return (
    <table aria-label={props.name} class={head.length > 3 ? "many-columns" : undefined}>
      <thead>
        <tr>
          {head.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row) => (
          <tr key={row.join()}>
            {row.map((cell, column) => (
              <td
                key={column}
                data-column={head[column]}
                class={cell.length > 12 ? "long" : undefined}
              >
                {/^\d{7,}$/.test(cell) ? <Digits digits={cell} /> : cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
