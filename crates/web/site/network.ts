import { Trouble } from "./trouble";

/** A file of this site. `name` starts the sentence that says why it did not come. */
export async function download(address: string, name: string, signal?: AbortSignal): Promise<Blob> {
  const noConnection = (): never => {
    throw new Trouble(`${name} could not be downloaded. Check the connection.`);
  };
  const response = await fetch(address, { signal }).catch(noConnection);
  if (response.ok) return response.blob().catch(noConnection);
  throw new Trouble(
    response.status === 404
      ? `${name} is no longer on the server. If the site has been updated, reload the page.`
      : `${name} could not be downloaded: the server answered with error ${response.status}.`,
  );
}
