/** What the user, by a choice, a link or a dictionary entry, has said a name is. */
export type Ruling =
  | {
      readonly action: 'link';
      readonly uri: string;
      readonly label?: string;
      readonly by: 'choice' | 'link' | 'dictionary';
    }
  | { readonly action: 'nil' | 'ignore' };
