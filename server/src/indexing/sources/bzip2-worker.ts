import { pipeline } from 'node:stream/promises';
import unbzip2 from 'unbzip2-stream';

// Unpacks standard input to standard output, in a thread of its own: bzip2 is the slowest part of reading a dump.
void pipeline(process.stdin, unbzip2(), process.stdout);
