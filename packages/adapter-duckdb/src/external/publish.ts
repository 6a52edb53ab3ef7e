import { resolve, sep } from 'node:path';
import {
  HeadraceError,
  isHeadraceError,
  type Relation,
  renderRelation,
  type Response,
  type Session,
} from '@headrace/adapter';
import { catalog } from '../catalog.ts';
import { dialect } from '../dialect.ts';
import type { DuckDBSession } from '../driver/session.ts';
import { anchored, withHome } from '../paths.ts';
import { quote, stringLiteral } from '../quoting.ts';
import { filesIn, replaceFiles } from './files.ts';
import type { Folder, Layout } from './layout.ts';

/** Writes a staged table to files, and points a view at them. */
export type Export = {
  readonly layout: Layout;
  readonly staged: Relation;
  readonly view: Relation;
  /** Whether the view is there from an earlier run. */
  readonly isRebuild: boolean;
};

export async function publishExport(session: DuckDBSession, planned: Export): Promise<Response> {
  const location = anchored(planned.layout.location, session.workingDirectory);
  const job = { ...planned, layout: { ...planned.layout, location } };
  if (isRemote(location)) {
    const rowsAffected = await copyTo(session, job, location);
    await createView(session, job, rowsAffected);
    return { rowsAffected };
  }
  try {
    return await publishLocally(session, job, resolve(withHome(location)));
  } catch (cause) {
    if (isHeadraceError(cause) || !(cause instanceof Error && 'syscall' in cause)) throw cause;
    const message = `Could not write ${location}: ${cause.message}`;
    const hint = "Check the model's `location` and the profile's `external_root`.";
    throw new HeadraceError({ code: 'external_write_failed', message, hint }, { cause });
  }
}

async function publishLocally(session: Session, job: Export, target: string): Promise<Response> {
  const { folder, location } = job.layout;
  const obsolete = folder && folder.oldFiles !== 'keep' ? await filesIn(target) : [];
  if (
    folder?.oldFiles === 'own' &&
    obsolete.some((file) => !job.isRebuild || !isOwn(file, folder))
  ) {
    throw new HeadraceError({
      code: 'external_folder_not_empty',
      message: `The folder ${location} holds files that this model is not known to have written.`,
      hint: 'Choose another `location`. Or set `overwrite: true` in `options` to delete them, or `overwrite_or_ignore: true` to write among them.',
    });
  }
  let rowsAffected = 0;
  await replaceFiles(target, {
    obsolete,
    async write(draft) {
      rowsAffected = await copyTo(session, job, draft);
      // Finds bad read options while readers still see the old files.
      if (rowsAffected > 0) await catalog.describeQuery(session, readFiles(job.layout, draft));
    },
    confirm: () => createView(session, job, rowsAffected),
  });
  return { rowsAffected };
}

/** Whether a file in the folder is named as DuckDB names this model's. */
function isOwn(file: string, { partitions }: Folder): boolean {
  const parts = file.split(sep);
  return (
    parts.length === partitions.length + 1 &&
    /^data_\d+\./.test(parts.at(-1) ?? '') &&
    parts.slice(0, -1).every((part) => part.includes('='))
  );
}

async function copyTo(session: Session, { layout, staged }: Export, path: string): Promise<number> {
  const sql = `copy ${renderRelation(dialect, staged)} to ${stringLiteral(path)} (${layout.writeOptions})`;
  return (await session.execute(sql)).rowsAffected ?? 0;
}

async function createView(session: Session, job: Export, rowCount: number): Promise<void> {
  const { layout, staged, view } = job;
  const hasRows = rowCount > 0 || (await hasKeptFiles(session, layout));
  const query = hasRows ? readFiles(layout, layout.location) : await noRowsLike(session, staged);
  await session.execute(`create or replace view ${renderRelation(dialect, view)} as ${query}`);
}

async function hasKeptFiles(session: Session, layout: Layout): Promise<boolean> {
  if (layout.folder?.oldFiles !== 'keep') return false;
  const { rows } = await session.execute(
    `from glob(${filePattern(layout, layout.location)}) limit 1`,
  );
  return rows.length > 0;
}

/** Files with no rows may have no types or no columns, or may not exist at all. */
async function noRowsLike(session: Session, table: Relation): Promise<string> {
  const columns = await catalog.listColumns(session, table);
  const list = columns.map(
    ({ name, nativeType }) => `cast(null as ${nativeType}) as ${quote(name)}`,
  );
  return `select ${list.join(', ')} where false`;
}

function readFiles(layout: Layout, path: string): string {
  return `select * from read_${layout.format}(${filePattern(layout, path)}${layout.readOptions})`;
}

function filePattern({ folder }: Layout, path: string): string {
  const escaped = isRemote(path) ? path : path.replace(/[*?[]/g, '[$&]');
  return stringLiteral(folder ? `${escaped}/${folder.glob}` : escaped);
}

function isRemote(location: string): boolean {
  return /^\w{2,}:\/\//.test(location);
}
