import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../address";
import { CATALOGUE, GROUPS, type Entry } from "./catalogue";
import { baseName } from "./files";

const plain = (text: string): string => text.toLowerCase().replaceAll("×", "x");

function matches({ file, title, description }: Entry, search: string): boolean {
  const text = plain(`${file} ${title} ${description}`);
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function FileList(): JSX.Element {
  const [search, setSearch] = useState("");
  const found = CATALOGUE.filter((entry) => matches(entry, search));
  return (
    <section class="panel wide files" id="files">
      <h2>The files</h2>
      <label>
        Search the files
        <input
          type="search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      <p role="status">
        {found.length === 0 && "No file has those words. To find one bar, look up its size above."}
      </p>
      {Object.entries(GROUPS).map(([group, [name, remark]]) => {
        const entries = found.filter((entry) => entry.group === group);
        return entries.length === 0 ? null : (
          <section key={group}>
            <h3>{name}</h3>
            <p class="help">{remark}</p>
            <ul>
              {entries.map(({ file, title, description }) => (
                <li key={file}>
                  <a href={linkTo("records", { file })}>{title}</a>
                  <p class="help">
                    {description} <span class="file-name">{baseName(file)}</span>
                  </p>
                </li>
              ))}
            </ul>
          </section>
        );
      })}
    </section>
  );
}
