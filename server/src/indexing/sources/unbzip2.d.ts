declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export default function bitIterator(nextBytes: () => Uint8Array): { bytesRead: number };
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  const bzip2: {
    /** The stream's block size, in units of 100,000 bytes. */
    header(bits: object): number;
    /** The stream's checksum so far, or null at its end. */
    decompress(bits: object, put: (byte: number) => void, work: Int32Array, size: number, sum: number): number | null;
  };
  export default bzip2;
}
