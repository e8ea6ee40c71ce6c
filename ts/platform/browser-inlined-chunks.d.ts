// Made by scripts/build/bundle-browser.ts.
declare module "tabsight:inlined" {
  export interface PackedChunk {
    packing: "lzma" | "gzip";
    base64: string;
  }

  const chunks: { worker(): Promise<PackedChunk>; wasm: Record<string, () => Promise<PackedChunk>> };
  export default chunks;
}
