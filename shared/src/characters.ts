/** `text.charCodeAt(i)`. V8 has a dozen kinds of string, and a loop that meets many would look the method up each time. */
export function codeAt(text: string, i: number): number {
  return String.prototype.charCodeAt.call(text, i);
}

export const isAsciiLower = (code: number): boolean => code >= 97 && code <= 122;
export const isAsciiUpper = (code: number): boolean => code >= 65 && code <= 90;
export const isAsciiDigit = (code: number): boolean => code >= 48 && code <= 57;

export function isAsciiAlphanumeric(code: number): boolean {
  return isAsciiLower(code | 32) || isAsciiDigit(code);
}
