import { HeadraceError } from '@headrace/adapter';
import * as z from 'zod';

export const FORMATS = ['csv', 'parquet', 'json'] as const;
export type Format = (typeof FORMATS)[number];

export const FORMATS_BY_EXTENSION = new Map<string, Format>([
  ...FORMATS.map((format) => [format, format] as const),
  ['tsv', 'csv'],
  ['jsonl', 'json'],
  ['ndjson', 'json'],
]);

/** Options whose value is a character or a word, and which a CSV reader must be told too. */
export const CSV_MARKS = new Map([
  ['delimiter', 'delim'],
  ['delim', 'delim'],
  ['sep', 'delim'],
  ['quote', 'quote'],
  ['escape', 'escape'],
  ['null', 'nullstr'],
  ['nullstr', 'nullstr'],
]);

function buildSchema() {
  const options = z.record(
    z.string().regex(/^\w+$/, 'Expected the name of an option'),
    z.unknown(),
  );
  const plugin = z
    .unknown()
    .refine((value) => !value, { error: 'Plugins need Python, which Headrace does not run' })
    .optional();
  return z.object({
    location: z.string().nullish(),
    format: z.enum(FORMATS).nullish(),
    delimiter: z.string().nullish(),
    options: options.nullish(),
    csv_read_options: options.nullish(),
    json_read_options: options.nullish(),
    parquet_read_options: options.nullish(),
    plugin,
    glue_register: plugin,
  });
}

const externalConfig = z.lazy(buildSchema);
export type ExternalConfig = z.output<typeof externalConfig>;

/** Other models are left alone: they may use the same keys for another engine. */
export const modelConfig = z.lazy(() =>
  z.custom<{ materialized?: unknown }>().superRefine((config, context) => {
    if (config.materialized !== 'external') return;
    for (const { path, message } of externalConfig.safeParse(config).error?.issues ?? []) {
      context.addIssue({ code: 'custom', path, message });
    }
  }),
);

export function readExternalConfig(config: unknown): ExternalConfig {
  const { data, error } = externalConfig.safeParse(config);
  if (data) return data;
  throw new HeadraceError(
    error.issues.map(({ path, message }) => ({
      code: 'invalid_config',
      message: `${path.join('.')}: ${message}`,
    })),
  );
}
