import { isHeadraceError } from '@headrace/adapter';
import type { Event } from '@headrace/core';
import { ADAPTERS, describeVersions } from './adapters.ts';
import { parseCommandLine } from './command-line.ts';
import { COMMANDS } from './commands/index.ts';
import { loadDotEnv } from './environment.ts';
import { tuneOptimizer } from './optimizer.ts';
import { Reporter } from './output/reporter.ts';
import { interruptionSignal } from './signals.ts';

const EXIT = { success: 0, failure: 1, notRun: 2 } as const;

const reporter = new Reporter();
const signal = interruptionSignal();

async function main(words: readonly string[]): Promise<number> {
  loadDotEnv();
  const request = parseCommandLine(COMMANDS, words, process.env);
  if (request.kind !== 'run') {
    reporter.data(request.kind === 'help' ? request.text : await describeVersions(request.flags));
    return EXIT.success;
  }
  const { command, operand, flags } = request;
  tuneOptimizer('parse');
  reporter.configure(command, flags);
  signal.addEventListener('abort', () => reporter.interrupted());
  const options = {
    ...flags,
    ...ADAPTERS,
    invocationCommand: ['headrace', ...words].join(' '),
    signal,
    // Opened only by a load that reads it.
    stdin: { [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator]() },
    onEvent(event: Event): void {
      if (event.type === 'parsed') tuneOptimizer('run');
      reporter.event(event);
    },
  };
  return (await command.perform({ options, operand, reporter })) ? EXIT.success : EXIT.failure;
}

function explain(error: unknown): number {
  if (signal.aborted && error === signal.reason) return EXIT.failure;
  if (isHeadraceError(error)) reporter.problems(error.problems);
  else reporter.bug(error);
  return EXIT.notRun;
}

/** Exits once all output is out, whatever sockets or timers an adapter has left open. */
async function exit(code: number): Promise<never> {
  await reporter.close(code === EXIT.success);
  process.exit(code);
}

process.on('uncaughtException', (error) => void exit(explain(error)));
await exit(await main(process.argv.slice(2)).catch(explain));
