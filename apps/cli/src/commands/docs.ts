import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { HeadraceError } from '@headrace/adapter';
import { findSite, generateDocs, type Site } from '@headrace/core';
import type { Assets } from '@headrace/docs';
import { leaveWebAssemblyUnoptimized } from '../optimizer.ts';
import { type Command, running, SELECTION } from './command.ts';

const DOCS_GROUP = { name: 'docs', summary: 'document the project' };

export async function renderSite(site: Site): Promise<string> {
  const { renderPage } = await import('@headrace/docs');
  // The bundler leaves it beside its own files.
  const assets = await readFile(new URL('site-assets.json', import.meta.url), 'utf8');
  return renderPage(site, JSON.parse(assets) as Assets);
}

export const GENERATE: Command = {
  group: DOCS_GROUP,
  name: 'generate',
  summary: 'write the documentation site, manifest.json and catalog.json',
  flags: [...SELECTION, 'compile', 'emptyCatalog', 'static'],
  perform: running((options) => {
    leaveWebAssemblyUnoptimized();
    return generateDocs({ ...options, renderSite });
  }),
};

export const SERVE: Command = {
  group: DOCS_GROUP,
  name: 'serve',
  summary: 'serve the site that docs generate wrote, until Ctrl-C',
  flags: ['host', 'port', 'browser'],
  async perform({ options, reporter }) {
    const { port = 8080, browser = true, signal } = options;
    // To Node, an empty host means every interface.
    const host = options.host || '127.0.0.1';
    const file = await findSite(options);
    const { servePage } = await import('@headrace/docs');
    const served = await servePage(file, { host, port }).catch((error: Error) => {
      throw new HeadraceError({
        code: 'cannot_serve',
        message: `The site cannot be served on ${host}, port ${port}: ${error.message}`,
        hint: 'Pass another --port or --host. Port 0 takes any free one.',
      });
    });
    reporter.data(`Serving the site at ${served.url}`);
    if (!served.isLoopback) reporter.info('Anyone who can reach this address can read the site.');
    if (browser) openInBrowser(served.url);
    if (!signal!.aborted) await once(signal!, 'abort');
    await served.close();
    return true;
  },
};

/** A machine without a browser still serves. */
function openInBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
