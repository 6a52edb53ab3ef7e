import {
  isSecretSetting,
  passwordsIn,
  type ProfileQuestion,
  type TargetDescription,
} from '@headrace/adapter';
import { z } from 'zod';

const name = z.string().min(1);
const address = z
  .url({ protocol: /^https?$/, error: 'Expected an address such as http://localhost:8083' })
  .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'Put a login under `headers`, not in the address');
const options = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
);

export const profileSchema = z.strictObject({
  gateway_url: address,
  jobmanager_url: address.optional(),
  headers: options.default({}),
  catalog: name,
  database: name,
  session_properties: options.default({}),
  init_statements: z.array(name).default([]),
  kafka: options
    .refine((properties) => properties['bootstrap.servers'], 'Expected `bootstrap.servers`')
    .optional(),
  kafka_admin_servers: name.optional(),
  table_options: z
    .strictObject({ append: options.optional(), keyed: options.optional() })
    .default({}),
  statement_name_prefix: z.string().optional(),
});

export type Profile = z.output<typeof profileSchema>;

export const profileQuestions: readonly ProfileQuestion[] = [
  {
    field: 'gateway_url',
    question: 'Address of the SQL Gateway',
    default: 'http://localhost:8083',
  },
  {
    field: 'jobmanager_url',
    question: 'Address of the JobManager',
    default: 'http://localhost:8081',
  },
  { field: 'catalog', question: 'Catalog' },
  { field: 'database', question: 'Database', default: 'default' },
];

const ASSIGNMENT = /([\w.-]+)'?\s*=\s*(?:'((?:[^']|'')+)'|"((?:[^"\\]|\\.)+)")/g;

export function describeTarget(profile: Profile): TargetDescription {
  const { gateway_url, jobmanager_url, catalog, database } = profile;
  return {
    database: catalog,
    schema: database,
    fields: { gateway_url, jobmanager_url, catalog },
    secrets: secretsOf(profile),
  };
}

function secretsOf(profile: Profile): string[] {
  const { headers, kafka, session_properties, table_options, init_statements } = profile;
  const settings = [kafka, session_properties, table_options.append, table_options.keyed].flatMap(
    (group) => Object.entries(group ?? {}),
  );
  // A JAAS line or a CREATE CATALOG holds its password among other text.
  const texts = [...init_statements, ...settings.map(([, value]) => value)];
  const embedded = texts
    .flatMap((text) => [...text.matchAll(ASSIGNMENT)])
    .map(
      ([, key, single, double]) =>
        [key!, single?.replaceAll("''", "'") ?? double!.replace(/\\(.)/g, '$1')] as const,
    );
  const secrets = [...settings, ...embedded].filter(([key, value]) => isSecretSetting(key, value));
  const addresses = texts.flatMap((text) => text.match(/(?:jdbc:|:\/\/)[^'\n]+/g) ?? []);
  return [
    // A server may quote a token without its scheme.
    ...Object.values(headers).map((value) => value.replace(/^(?:basic|bearer) +/i, '')),
    ...secrets.map(([, value]) => value),
    ...addresses.flatMap(passwordsIn),
  ];
}
