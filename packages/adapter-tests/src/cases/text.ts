// What a user writes stays text. A name may be refused, but a value has to come back as it was.
import assert from 'node:assert/strict';
import { generateDocs } from '@headrace/core';
import { type Case, type Files, HAS_LOADER, type Needs, STORES_ROWS } from '../case.ts';
import { type Attempt, PROJECT_FILE, type Sandbox } from '../sandbox.ts';
import { CAN_ALTER, CAN_MERGE } from './batches.ts';
import { oneRow } from './sql.ts';

/** Each starts with `odd`, by which a message is known to name it however it is escaped. */
const NAMES = ["odd'a", 'odd"b', 'odd`c', 'odd\\', 'odd\ne', '../../odd', 'odd $& ?;--%2f'];
const MARKS = '\'"` $&;--%2f\\';
export const AWKWARD = `${NAMES.join(' ')} */ \\' \\n \\`;

const csvLine = (...cells: string[]): string =>
  `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')}\n`;
const yaml = (properties: object): Files => ({ 'models/p.yml': JSON.stringify(properties) });
const configured = (config: object, sql: string): string =>
  `{{ config(${JSON.stringify(config)}) }}\n${sql}`;
const column = (name: string): string => `{{ adapter.quote(${JSON.stringify(name)}) }}`;

/** Whether the name was taken. If not, the error has to show it, and nothing may have been made. */
async function isTaken(sandbox: Sandbox, name: string, attempt: () => Promise<Attempt>) {
  const before = await sandbox.relations();
  const { success, problems } = await attempt();
  if (success) return true;
  const said = `${JSON.stringify(name)}: ${problems[0]?.code}: ${problems[0]?.message}`;
  assert.match(problems[0]!.message, /odd/, said);
  assert.doesNotMatch(said, /syntax|parse|internal_error/i);
  assert.deepEqual(await sandbox.relations(), before, said);
  return false;
}

/** Tries the names as one, and apart only as far as they are refused. `use` says if one was taken. */
async function withNames(use: (name: string, index: number) => Promise<boolean>): Promise<void> {
  let count = 0;
  const isUsed = (name: string): Promise<boolean> => use(name, count++);
  if (await isUsed(`../../odd\n${MARKS}`)) return;
  const apart = (await isUsed(`../../odd${MARKS}`)) ? ['odd\ne'] : NAMES;
  for (const name of apart) await isUsed(name);
}

/** Builds a table twice for each name, from the files for round 1 and then for round 2. */
function asColumn(
  what: string,
  needs: Needs,
  filesFor: (name: string, alias: string, round: number) => Files,
  kept = ['7 2'],
): Case {
  return {
    name: `awkward text as a column of ${what} is kept, or refused by name`,
    needs,
    files: {},
    async check(sandbox) {
      await withNames(async (name, index) => {
        const alias = `made_${index}`;
        sandbox.write(filesFor(name, alias, 1));
        if (!(await isTaken(sandbox, name, () => sandbox.attempt()))) return false;
        sandbox.write(filesFor(name, alias, 2));
        await sandbox.build();
        const columns = await sandbox.columnNames(alias);
        const rows = await sandbox.rows(alias);
        const pairs = rows.map(
          (row) => `${row[columns.indexOf(name)]} ${row[columns.indexOf('turn')]}`,
        );
        assert.deepEqual(pairs.toSorted(), kept, JSON.stringify(name));
        return true;
      });
    },
  };
}

const select = (name: string, round: number): string =>
  `select cast(1 as int) as id, cast(7 as int) as ${column(name)}, cast(${round} as int) as turn`;

export const TEXT: Case[] = [
  {
    name: 'awkward text as an alias is kept, or refused by name',
    files: {},
    async check(sandbox) {
      const kept: string[] = [];
      await withNames(async (alias) => {
        sandbox.write({ 'models/made.sql': configured({ alias }, oneRow(1)) });
        if (!(await isTaken(sandbox, alias, () => sandbox.attempt()))) return false;
        sandbox.write({ 'models/made.sql': configured({ alias }, oneRow(2)) });
        await sandbox.build();
        assert.deepEqual(await sandbox.rows(alias), [['2']]);
        kept.push(alias);
        return true;
      });
      assert.deepEqual(Object.keys(await sandbox.relations()).toSorted(), kept.toSorted());
    },
  },
  {
    name: 'awkward text as a schema is kept, or refused by name',
    needs: { schemas: ['create'] },
    files: {},
    async check(sandbox) {
      await withNames(async (schema, index) => {
        const reader = `reader_${index}`;
        sandbox.write({
          'models/made.sql': configured({ schema }, oneRow(index)),
          'models/reader.sql': configured({ alias: reader }, "select id from {{ ref('made') }}"),
        });
        if (!(await isTaken(sandbox, schema, () => sandbox.attempt()))) return false;
        await sandbox.build();
        assert.deepEqual(await sandbox.rows(reader), [[String(index)]]);
        assert.deepEqual(await sandbox.dropSchema(`_${schema}`), ['made']);
        return true;
      });
    },
  },
  asColumn('a seed', HAS_LOADER, (name, alias, round) => ({
    'seeds/made.csv': `${csvLine('id', name, 'turn')}1,7,${round}\n`,
    ...yaml({ seeds: [{ name: 'made', config: { alias } }] }),
  })),
  asColumn('a load', { ...HAS_LOADER, ...STORES_ROWS, ...CAN_MERGE }, (name, alias, round) => ({
    'rows.csv': `${csvLine('id', name, 'turn')}1,7,${round}\n`,
    ...yaml({ loads: [{ name: alias, from: 'rows.csv', mode: 'upsert', key: ['id', name] }] }),
  })),
  asColumn('a merge', { ...STORES_ROWS, ...CAN_MERGE }, (name, alias, round) => ({
    'models/made.sql': configured(
      { alias, materialized: 'incremental', incremental_strategy: 'merge', unique_key: 'id' },
      select(name, round),
    ),
  })),
  asColumn('a table with a contract and tests', {}, (name, alias, round) => ({
    'models/made.sql': configured({ alias, contract: { enforced: true } }, select(name, round)),
    ...yaml({
      models: [
        {
          name: 'made',
          columns: [
            { name: 'id', data_type: 'int' },
            { name, quote: true, data_type: 'int', data_tests: ['unique'] },
            { name: 'turn', data_type: 'int' },
          ],
        },
      ],
    }),
  })),
  asColumn(
    'a snapshot',
    { ...STORES_ROWS, ...CAN_MERGE, ...CAN_ALTER },
    (name, alias, round) => ({
      'snapshots/made.sql': `{% snapshot made %}${configured(
        { alias, strategy: 'check', check_cols: 'all', unique_key: 'id' },
        select(name, round),
      )}{% endsnapshot %}`,
    }),
    ['7 1', '7 2'],
  ),
  {
    name: "awkward text is kept in a load's file name, settings and key",
    needs: { ...HAS_LOADER, ...STORES_ROWS, ...CAN_MERGE },
    files: {},
    async check(sandbox) {
      const [word, note] = [`${AWKWARD}word`, `${AWKWARD}note`];
      const from = 'odd \'"` $&;--%2f.csv';
      const settings = {
        mode: 'upsert',
        key: 'word',
        mapping: { [word]: 'word' },
        skip_columns: [note],
        fields: 'word,String;label,String',
      };
      const load = async (...rows: string[][]): Promise<void> => {
        const lines = [[word, 'label', note], ...rows].map((row) => csvLine(...row));
        sandbox.write({
          [from]: lines.join(''),
          ...yaml({ loads: [{ name: 'made', from, ...settings }] }),
        });
        await sandbox.build();
      };
      await load([word, 'a', 'x'], [note, 'b', 'x']);
      await load([word, AWKWARD, 'x']);
      assert.deepEqual(await sandbox.rows('made'), [
        [note, 'b'],
        [word, AWKWARD],
      ]);
    },
  },
  {
    name: 'awkward text as where a load goes is kept, or refused by name',
    needs: { ...HAS_LOADER, ...STORES_ROWS },
    files: { 'rows.csv': 'id\n1\n' },
    async check(sandbox) {
      await withNames(async (name) => {
        const into = `"${name.replaceAll('"', '""')}"`;
        sandbox.write(yaml({ loads: [{ name: 'made', from: 'rows.csv', into }] }));
        if (!(await isTaken(sandbox, name, () => sandbox.attempt()))) return false;
        assert.deepEqual(await sandbox.rows(name), [['1']]);
        return true;
      });
    },
  },
  {
    name: 'awkward text is kept as a cell of a seed and of a fixture',
    needs: HAS_LOADER,
    files: {
      'seeds/words.csv': `id,word\n1,${csvLine(AWKWARD)}`,
      'models/measured.sql':
        "select word, {{ dbt.length('word') }} as size from {{ ref('words') }}",
      ...yaml({
        unit_tests: [
          { rows: [{ word: AWKWARD }] },
          { format: 'csv', rows: `word\n${csvLine(AWKWARD)}` },
        ].map((fixture, index) => ({
          name: `fixture_${index}`,
          model: 'measured',
          given: [{ input: "ref('words')", ...fixture }],
          expect: { rows: [{ word: AWKWARD, size: AWKWARD.length }] },
        })),
      }),
    },
    async check(sandbox) {
      await sandbox.build();
      assert.deepEqual(await sandbox.rows('measured'), [[AWKWARD, String(AWKWARD.length)]]);
    },
  },
  {
    name: 'awkward text is kept as a description, a query comment and the name of a target',
    files: {
      'dbt_project.yml': `${PROJECT_FILE}query-comment: ${JSON.stringify(AWKWARD)}\n`,
      'models/made.sql': configured({ persist_docs: { relation: true, columns: true } }, oneRow(1)),
      ...yaml({
        models: [
          { name: 'made', description: AWKWARD, columns: [{ name: 'id', description: AWKWARD }] },
        ],
      }),
    },
    async check(sandbox) {
      const { probe } = JSON.parse(sandbox.read('profiles.yml')).probe.outputs as { probe: object };
      const profile = { target: AWKWARD, outputs: { [AWKWARD]: probe } };
      sandbox.write({ 'profiles.yml': JSON.stringify({ probe: profile }) });
      await sandbox.build();
      await sandbox.build();
      assert.deepEqual(await sandbox.rows('made'), [['1']]);
      if (!sandbox.adapter.comment) return;
      await sandbox.build({ command: generateDocs, writeJson: true });
      const { nodes } = JSON.parse(sandbox.read('target/catalog.json'));
      const { metadata, columns } = nodes['model.probe.made'];
      assert.equal(columns.id.comment, AWKWARD);
      // Some engines have no comment for a table.
      if (metadata.comment !== null) assert.equal(metadata.comment, AWKWARD);
    },
  },
  {
    name: 'awkward text as a branch or a tag is kept, or refused by name',
    needs: { branches: ['named'] },
    files: { 'models/made.sql': oneRow(1) },
    async check(sandbox) {
      await sandbox.build();
      sandbox.write({ 'models/made.sql': oneRow(2) });
      const refs = ['main'];
      for (const name of NAMES) {
        if (await isTaken(sandbox, name, () => sandbox.attempt({ branch: name }))) {
          assert.deepEqual(await sandbox.rows('made', { kind: 'branch', name }), [['2']]);
          refs.push(name);
        }
        const tag = `${name}_tag`;
        await sandbox.lake({ action: 'tag', name: tag }).then(
          () => refs.push(tag),
          (error: Error) => assert.match(error.message, /odd/),
        );
      }
      const [report] = await sandbox.lake({ action: 'refs', table: 'made' });
      assert.deepEqual(report!.refs!.map(({ name }) => name).toSorted(), refs.toSorted());
      assert.deepEqual(await sandbox.rows('made'), [['1']]);
    },
  },
];
