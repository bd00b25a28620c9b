// What the edges must know to declare their options. It is loaded for `--help`, so it imports nothing heavy.
export { METHOD_PARTS } from '../link/settings';
export { REMOTE_STORES } from '../stores/kinds';
export { METHODS } from '../pipeline/profile';
