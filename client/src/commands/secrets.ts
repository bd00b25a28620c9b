import { type ExtensionContext, window } from 'vscode';
import { command, type Feature } from '../feature';

/** The server reads each from the environment variable of this name. */
const SECRETS = [
  { label: 'Elasticsearch API key', description: 'ADEL_ELASTICSEARCH_API_KEY' },
  { label: 'Elasticsearch user', description: 'ADEL_ELASTICSEARCH_USERNAME' },
  { label: 'Elasticsearch password', description: 'ADEL_ELASTICSEARCH_PASSWORD' },
  { label: 'Path of the certificate of a private CA', description: 'ADEL_ELASTICSEARCH_CA' },
  { label: 'CoreNLP user', description: 'ADEL_CORENLP_USERNAME' },
  { label: 'CoreNLP password', description: 'ADEL_CORENLP_PASSWORD' },
];

/** Reading a secret can make the system ask for its keychain, so only those that were stored are read. */
const STORED = 'storedSecrets';

export async function secretEnvironment({ globalState, secrets }: ExtensionContext): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  for (const name of globalState.get<string[]>(STORED, [])) {
    const value = await secrets.get(name);
    if (value) environment[name] = value;
  }
  return environment;
}

export const secrets: Feature = (server, context) => [
  command('adel.setSecret', async () => {
    const picked = await window.showQuickPick(SECRETS, { title: 'Set a secret' });
    const prompt = "It is kept in VS Code's secret storage. Leave it empty to remove it.";
    const value =
      picked && (await window.showInputBox({ title: picked.label, prompt, password: true, ignoreFocusOut: true }));
    if (!picked || value === undefined) return;
    const name = picked.description;
    const others = context.globalState.get<string[]>(STORED, []).filter((other) => other !== name);
    await (value ? context.secrets.store(name, value) : context.secrets.delete(name));
    await context.globalState.update(STORED, value ? [...others, name] : others);
    await server.restart();
  }),
];
