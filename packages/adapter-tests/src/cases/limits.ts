import assert from 'node:assert/strict';
import { clone } from '@headrace/core';
import { type Case, HAS_LOADER, type Needs } from '../case.ts';
import { oneRow } from './sql.ts';

const HAS_LOGS: Needs = { tables: ['logs'] };
const CANNOT_SWAP: Needs = { replaceTable: ['none'] };

/** What an engine cannot do is refused, and never done halfway. */
export const LIMITS: Case[] = [
  {
    // A template's limit on rows saves memory only if the adapter lets go of the rest.
    name: 'a long result is cut after the rows that were asked for, and not before',
    files: {},
    async check(sandbox) {
      const numbers = Array.from({ length: 18 }, (_, at) => `select ${at} as n`).join(
        ' union all ',
      );
      const query = `with t as (${numbers})
        select a.n as x, b.n as y, c.n as z from t as a cross join t as b cross join t as c`;
      const kept = await sandbox.countKept(query, 2049);
      assert.ok(kept >= 2049 && kept < 18 ** 3, `${kept} of ${18 ** 3} rows were kept.`);
    },
  },
  {
    name: 'an engine that cannot swap replaces a table only under --full-refresh',
    needs: CANNOT_SWAP,
    files: { 'models/orders.sql': oneRow(1) },
    async check(sandbox) {
      await sandbox.build({ fullRefresh: false });
      sandbox.write({ 'models/orders.sql': oneRow(2) });
      const { problems } = await sandbox.attempt({ fullRefresh: false });
      assert.equal(problems[0]?.code, 'needs_full_refresh');
      assert.deepEqual(await sandbox.rows('orders'), [['1']]);
    },
  },
  {
    name: 'an engine with no views refuses one before anything runs',
    needs: { views: ['none'] },
    files: { 'models/orders.sql': oneRow(1), 'models/report.sql': oneRow(1, 'view') },
    async check(sandbox) {
      const { problems } = await sandbox.attempt();
      assert.equal(problems[0]?.code, 'unsupported_feature');
      assert.deepEqual(await sandbox.relations(), {});
    },
  },
  {
    name: 'an engine that cannot swap says what --full-refresh deletes, before it does',
    needs: CANNOT_SWAP,
    files: { 'models/orders.sql': oneRow(1) },
    async check(sandbox) {
      const first = await sandbox.attempt({ fullRefresh: true });
      assert.ok(first.success && first.events.every(({ type }) => type !== 'destroying'));
      const { events } = await sandbox.attempt({ fullRefresh: true });
      const at = events.findIndex(
        (event) => event.type === 'destroying' && event.what.join().includes('orders'),
      );
      assert.notEqual(at, -1, 'Nothing was said.');
      const sent = events.slice(0, at).filter((event) => event.type === 'statement');
      assert.ok(sent.every(({ sql }) => !/^\s*drop/i.test(sql)));
    },
  },
  {
    name: 'an engine that cannot swap refuses publish: after_tests before anything runs',
    needs: CANNOT_SWAP,
    files: { 'models/orders.sql': `{{ config(publish='after_tests') }}${oneRow(1)}` },
    async check(sandbox) {
      assert.equal((await sandbox.attempt()).problems[0]?.code, 'unsupported_feature');
      assert.deepEqual(await sandbox.relations(), {});
    },
  },
  {
    name: 'an engine that creates no schemas names a missing one before anything runs',
    needs: { schemas: ['external'] },
    files: {
      'models/orders.sql': oneRow(1),
      'models/astray.sql': `{{ config(schema='absent') }}${oneRow(1)}`,
    },
    async check(sandbox) {
      const { problems } = await sandbox.attempt();
      assert.equal(problems[0]?.code, 'schema_not_found');
      assert.match(problems[0].message, /absent/);
      assert.deepEqual(await sandbox.relations(), {});
    },
  },
  {
    name: 'on logs, what would change stored rows is refused before any statement',
    needs: HAS_LOGS,
    files: {
      'models/orders.sql': oneRow(1),
      'models/growing.sql': oneRow(1, 'incremental'),
      'snapshots/history.sql': `{% snapshot history %}
        {{ config(unique_key='id', strategy='check', check_cols='all') }} select 1 as id
      {% endsnapshot %}`,
      'models/loads.yml': 'loads: [{name: items, from: rows.csv}]',
      'rows.csv': 'id\n1\n',
    },
    async check(sandbox) {
      const built = await sandbox.attempt({ fault: { killAt: 1 } });
      const cloned = await sandbox.attempt({ fault: { killAt: 1 }, command: clone, state: 'prod' });
      assert.deepEqual(
        [...built.problems, ...cloned.problems].map(({ code }) => code),
        Array(4).fill('unsupported_feature'),
      );
      assert.ok(!built.hasStruck && !cloned.hasStruck);
    },
  },
  {
    name: 'on logs, an unchanged table or seed is left alone, and its tests and children still run',
    needs: { ...HAS_LOGS, ...HAS_LOADER },
    files: { 'models/orders.sql': oneRow(1), 'seeds/items.csv': 'id\n1\n' },
    async check(sandbox) {
      await sandbox.build({ fullRefresh: false });
      sandbox.write({
        'seeds/items.csv': '"id"\r\n1',
        'models/child.sql': "select id from {{ ref('orders') }}",
        'tests/counted.sql': "select id from {{ ref('items') }}",
      });
      const { results } = await sandbox.attempt({ fullRefresh: false });
      assert.deepEqual(
        Object.fromEntries(Array.from(results, ([name, { status }]) => [name, status])),
        {
          orders: 'no-op',
          items: 'no-op',
          child: 'success',
          counted: 'fail',
        },
      );
      sandbox.write({ 'seeds/items.csv': 'id\n2\n' });
      const { problems } = await sandbox.attempt({ fullRefresh: false, select: ['items'] });
      assert.equal(problems[0]?.code, 'needs_full_refresh');
      assert.deepEqual(await sandbox.rows('items'), [['1']]);
    },
  },
];
