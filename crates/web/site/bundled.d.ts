/** The paths under results/ that the build copied. */
declare const RECORD_FILES: string[];

/** The script of a worker. */
declare const WORKER_SCRIPT: string;

declare module "*_bg.wasm?url" {
  const address: string;
  export default address;
}
