import { expect, test } from 'vitest';
import duckdb from '@headrace/adapter-duckdb';
import { effectsOf } from '../src/engine/statement-effects.ts';

test.for([
  ['alter table a.b.c add primary key (id)', false],
  ["ALTER TABLE t ADD COLUMN note text DEFAULT 'rename'", false],
  ['alter table t drop partition p1', false],
  ['alter table a.b.c rename to d', true],
  ['alter table if exists "a"."b"."c" RENAME TO d', true],
  ['alter table t replace with table u', true],
  ["alter table t modify comment 'x'", true],
  ['alter table t set schema other', true],
  ['alter table t add column a int; drop table u', true],
  ['alter view v as select 1', true],
  ['create or replace table t as select 1', true],
  ['insert into t select 1', false],
])('whether relations must be listed again after %s', ([sql, expected]) => {
  expect(effectsOf(sql, duckdb.dialect).changesCatalog).toBe(expected);
});
