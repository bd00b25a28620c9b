import { type Command, InvalidArgumentError } from 'commander';
import { AdelError } from '../../../shared/src/errors';
import { numberFrom, repeatable, withLinkingOptions, withJobsOption } from './options';

type ServiceOptions = import('../http/server').ServiceOptions;

function origins(address: string, earlier?: string[]): string[] {
  if (/^https?:\/\//.test(address) && URL.canParse(address)) return repeatable(new URL(address).origin, earlier);
  throw new InvalidArgumentError('It must be like https://example.org.');
}

async function serve(options: ServiceOptions): Promise<void> {
  // A token that a script failed to set must not leave the service open, nor an empty host open it to every network.
  const token = process.env.ADEL_TOKEN;
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new AdelError('ADEL_TOKEN must be printable ASCII without spaces, and not empty.');
  if (options.host.trim() === '') throw new AdelError('--host is empty.');
  const service = await (await import('../http/server')).startService({ ...options, token });
  const stop = (): void => {
    // Without a listener, a second signal ends the process at once.
    process.off('SIGINT', stop).off('SIGTERM', stop);
    console.error('Finishing the requests in hand…');
    void service.close();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  if (token === undefined && !/^(?:127\.|localhost$|::1$)/.test(options.host))
    console.error('Anyone who can reach this machine can use the service. Set ADEL_TOKEN to require a token.');
  console.log(`Listening on ${service.url}`);
}

export function defineServe(program: Command): void {
  withJobsOption(withLinkingOptions(program.command('serve')))
    .description('start the HTTP service')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <n>', 'the port, or 0 for any free one', numberFrom(0, 65_535, true), 2222)
    .option('--max-body <mb>', 'the largest request, in megabytes', numberFrom(0.001, 20, false), 2)
    .option('--max-requests <n>', 'the most requests in hand at once', numberFrom(1, 100_000, true), 256)
    .option('--allow-host <name>', 'also answer to this host name; repeatable', repeatable)
    .option('--allow-origin <origin>', "let this site's pages call the service; repeatable", origins)
    .addHelpText('after', '\nIf ADEL_TOKEN is set, requests need the header "Authorization: Bearer TOKEN".')
    .action(serve);
}
