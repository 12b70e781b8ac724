/** One file of the records, to read, copy or save. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { go, type Address } from "../address";
import { Action, Copy, Download } from "../parts/controls";
import { AddressProblems, Problem } from "../parts/messages";
import { Picture } from "../parts/picture";
import { Status } from "../parts/status";
import { Table } from "../parts/table";
import { useWork } from "../work";
import { CATALOGUE, GROUPS } from "./catalogue";
import { baseName, loading, parseTable, readable } from "./files";

const ROWS_ON_A_PAGE = 50;

const pagesOf = (rows: string[][]): number => Math.max(1, Math.ceil(rows.length / ROWS_ON_A_PAGE));

function Pages(props: { name: string; csv: string; address: Address }): JSX.Element {
  const { name, csv, address } = props;
  const table = useMemo(() => parseTable(csv), [csv]);
  const { head, rows } = useMemo(() => readable(table), [table]);
  const pages = pagesOf(rows);
  // An address may count the lines of the file, some of which are joined here.
  const page = Math.min(pages, address.number("page", 1, pagesOf(table.rows)));
  const turn = (label: string, to: number): JSX.Element => (
    <Action
      label={label}
      can={to !== page && to >= 1 && to <= pages}
      act={() => go({ page: String(to) })}
    />
  );
  return (
    <>
      <AddressProblems address={address} />
      {pages > 1 && (
        <p class="pager">
          <strong role="status">
            Page {page} of {pages}
          </strong>
          {turn("First", 1)}
          {turn("Previous", page - 1)}
          {turn("Next", page + 1)}
          {turn("Last", pages)}
        </p>
      )}
      <Table
        name={`${name}, page ${page}`}
        head={head}
        rows={rows.slice((page - 1) * ROWS_ON_A_PAGE, page * ROWS_ON_A_PAGE)}
      />
    </>
  );
}

export function FileView({ file, address }: { file: string; address: Address }): JSX.Element {
  const entry = CATALOGUE.find((it) => it.file === file);
  const work = useWork(entry ? loading(file) : null);
  const text = work.answer;
  // The link that led here is gone, and with it the focus.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [file]);
  return (
    <section class="panel record">
      <p>
        <a href="#/records">All the records</a>
      </p>
      <h1 tabIndex={-1} ref={heading}>
        {entry?.title ?? "No such record"}
      </h1>
      {!entry && <Problem text={`There is no record named “${file}”.`} />}
      {entry && (
        <p>
          {entry.description} {GROUPS[entry.group][1]}
        </p>
      )}
      <Status job={work.job} />
      {entry && text && (
        <>
          <p class="row">
            <Download label={`Download ${baseName(file)}`} name={baseName(file)} text={text} />
            <Copy label="Copy it all" text={text} />
          </p>
          {file.endsWith(".svg") && <Picture svg={text} name={entry.description} />}
          {file.endsWith(".csv") && <Pages name={entry.title} csv={text} address={address} />}
          {file.endsWith(".txt") && <pre>{text}</pre>}
        </>
      )}
    </section>
  );
}
