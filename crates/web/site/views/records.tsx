import type { JSX } from "preact";
import type { Address } from "../address";
import { FileList } from "../records/file-list";
import { FileView } from "../records/file-view";
import { Headlines } from "../records/headlines";
import { OneSize } from "../records/one-size";

/** Goes down to a section, and into its field. */
function jumpTo(id: string): void {
  document.getElementById(id)?.scrollIntoView();
  document.querySelector<HTMLElement>(`#${id} input`)?.focus({ preventScroll: true });
}

export function Records({ address }: { address: Address }): JSX.Element {
  const file = address.text("file", "");
  if (file) return <FileView file={file} address={address} />;
  const size = address.text("size", "");
  return (
    <div class="cards">
      <section class="wide">
        <h1>Records</h1>
        <p>
          These results about <a href="#/play">the game of Chomp</a> were computed by the program
          chomp, and are free to use.
        </p>
        <p class="row">
          <button onClick={() => jumpTo("look-up")}>Look up a size</button>
          <button onClick={() => jumpTo("files")}>The files</button>
        </p>
      </section>
      <Headlines />
      <OneSize size={size} />
      <FileList />
    </div>
  );
}
