// Which strings may stand in the starter as a title or as another name.

const MARKUP = /[<>[\]{}|\p{Cc}\ufffd]|%[0-9A-F]{2}|&\w+;|^\s|\s$| {2}/u;
const ADDRESS = /:\/\/|^www\.|\/wiki\/|\w#\w/i;
const FRAGMENT = /^[,;:)]|[,;(]$|\s(?:of|the|and)$|\([^)]*$/;
const INSULT =
  /\b(?:assholes?|bastards?|bitch(?:es)?|chinks?|crooked|cunts?|dago|dumbass|fag(?:got)?s?|\w*fuck\w*|gooks?|idiots?|japs?|kikes?|liars?|morons?|nigg(?:a|er)s?|pakis?|retard(?:ed|s)?|scum|shit\w*|sluts?|spics?|sucks|twats?|wankers?|wetbacks?|whores?|wogs?)\b/gi;

/** Whether Wikipedia could have an article under this title. */
export function isFitTitle(title: string): boolean {
  return (
    title !== '' &&
    title === title.normalize() &&
    !MARKUP.test(title) &&
    !/^[a-z]|[#_]|:\/\/|\(disambiguation\)$/u.test(title)
  );
}

/** A rude word passes only if the title has it too, as with "Crooked House". */
export function isFitName(name: string, title: string): boolean {
  if (name === '' || MARKUP.test(name) || ADDRESS.test(name) || FRAGMENT.test(name)) return false;
  return (name.match(INSULT) ?? []).every((word) => title.toLowerCase().includes(word.toLowerCase()));
}
