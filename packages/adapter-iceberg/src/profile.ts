import {
  flagField,
  isSecretSetting,
  maskSecrets,
  orElse,
  passwordsIn,
  type ProfileQuestion,
  sharedCatalogs,
  type TargetDescription,
  textField,
} from '@headrace/adapter';
import * as z from 'zod';

/** Built on first use, since `headrace init` loads every adapter and reads no profile. */
export const profileSchema = z.lazy(buildSchema);

/** Once the adapter is composed, `compute` also holds the profile that its own adapter has read. */
export type Profile = z.output<ReturnType<typeof buildSchema>>;
export type CatalogProfile = Profile['catalog'];
export type RestProfile = Extract<CatalogProfile, { type: 'rest' }>;
export type S3Profile = NonNullable<CatalogProfile['s3']>;

const flag = flagField();
const text = textField(z.string().min(1));
const matching = (pattern: RegExp, example: string) =>
  text.refine((value) => pattern.test(value), `Expected ${example}`);

function catalogSchema() {
  const url = text.refine(
    (value) => /^https?:\/\/[^/@\s]+(?:\/\S*)?$/i.test(value) && URL.canParse(value),
    'Expected a URL such as https://example.com:8181, with no user in it',
  );
  const keys = { access_key: text.nullish(), secret_key: text.nullish() };
  const shared = {
    /** The first part of every table's name. */
    name: orElse(matching(/^[a-z][\w-]*$/i, 'a name of letters, digits, _ and -'), 'iceberg'),
    s3: z
      .strictObject({
        endpoint: url.nullish(),
        region: orElse(text, 'us-east-1'),
        ...keys,
        session_token: text.nullish(),
        path_style: flag.nullish(),
      })
      .transform((s3) => ({ ...s3, path_style: s3.path_style ?? Boolean(s3.endpoint) }))
      .nullish(),
    /** Passed to Doris as they are, for other stores and for Kerberos. */
    properties: orElse(
      z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)),
      {},
    ),
  };
  const kind = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
    z.strictObject({ type: z.literal(type), ...shared, ...shape });
  return z.discriminatedUnion('type', [
    kind('hadoop', { warehouse: text }),
    kind('rest', {
      uri: url,
      warehouse: text.nullish(),
      prefix: text.nullish(),
      token: text.nullish(),
      credential: text.nullish(),
      oauth2_server_uri: url.nullish(),
      scope: text.nullish(),
      sigv4: z
        .strictObject({
          region: text,
          service: orElse(text, 'execute-api'),
          access_key: text,
          secret_key: text,
          session_token: text.nullish(),
        })
        .nullish(),
      vended_credentials: flag.nullish(),
    }),
    kind('hms', {
      uri: matching(/^thrift:\/\/\S+$/, 'an address such as thrift://example.com:9083'),
      warehouse: text.nullish(),
    }),
    kind('glue', {
      warehouse: text,
      region: text,
      endpoint: url.nullish(),
      ...keys,
      role_arn: text.nullish(),
    }),
    kind('s3tables', { warehouse: matching(/^arn:[\w-]+:s3tables:/, "a table bucket's ARN") }),
    kind('dlf', {
      warehouse: text,
      uid: text,
      catalog_id: text,
      region: text,
      endpoint: text.nullish(),
      access_key: text,
      secret_key: text,
    }),
    kind('jdbc', {
      uri: matching(/^jdbc:/, 'a URL such as jdbc:postgresql://example.com/iceberg'),
      warehouse: text,
      catalog_name: text,
      user: text.nullish(),
      password: text.nullish(),
      driver_class: text.nullish(),
      driver_url: text.nullish(),
    }),
  ]);
}

function buildSchema() {
  return z
    .object({
      schema: text,
      catalog: catalogSchema(),
      catalogs: z.record(z.string(), text).nullish(),
      compute: orElse(
        z.looseObject({ type: orElse(z.enum(['duckdb', 'doris']), 'duckdb' as const) }),
        {
          type: 'duckdb' as const,
        },
      ),
    })
    .superRefine(({ catalog, catalogs, compute }, context) => {
      const refuse = (path: string[], message: string, hint: string): void =>
        context.addIssue({ code: 'custom', path: ['catalog', ...path], message, params: { hint } });
      for (const [path, holder] of [
        [[], catalog],
        [['s3'], catalog.s3],
      ] as const) {
        if (!holder || !('access_key' in holder || 'secret_key' in holder)) continue;
        if (Boolean(holder.access_key) === Boolean(holder.secret_key)) continue;
        const given = holder.access_key ? 'access_key' : 'secret_key';
        refuse([...path, given], 'a key has two halves', 'Set both access_key and secret_key.');
      }
      if (catalog.type === 'rest' && catalog.token && catalog.credential)
        refuse(['token'], 'credential is set as well', 'Keep one way to sign in.');
      if (compute.type === 'doris') return;
      for (const [engine, { name }] of sharedCatalogs(catalogs)) {
        if (name === catalog.name) continue;
        context.addIssue({
          code: 'custom',
          path: ['catalogs', engine],
          message: `embedded compute sees only its own catalog, ${catalog.name}`,
          params: { hint: 'Without this entry, the rows are copied.' },
        });
      }
      const useDoris =
        'Add `compute: {type: doris, host: ...}`, which takes every kind of catalog.';
      if (catalog.type !== 'rest' && catalog.type !== 'hadoop')
        refuse(['type'], `embedded compute takes rest and hadoop, not ${catalog.type}`, useDoris);
      if (catalog.type === 'hadoop' && /^(?!file:)\w{2,}:\/\//i.test(catalog.warehouse))
        refuse(
          ['warehouse'],
          'embedded compute needs a hadoop catalog in a local folder',
          useDoris,
        );
      if (Object.keys(catalog.properties ?? {}).length > 0)
        refuse(['properties'], 'only Doris reads these', "Put the store's settings under `s3`.");
    });
}

function secretsIn(value: unknown, key = ''): string[] {
  if (typeof value === 'object')
    return Object.entries(value ?? {}).flatMap(([name, each]) => secretsIn(each, name));
  if (typeof value !== 'string') return [];
  // A credential is `id:secret`, and its second half travels alone.
  if (isSecretSetting(key, value)) return [value, value.slice(value.indexOf(':') + 1)];
  return passwordsIn(value);
}

export function describeTarget({ schema, catalog, compute }: Profile): TargetDescription {
  return {
    database: catalog.name,
    schema,
    fields: {
      catalog: catalog.name,
      catalog_type: catalog.type,
      warehouse: catalog.warehouse
        ? maskSecrets(catalog.warehouse, passwordsIn(catalog.warehouse))
        : null,
      compute: compute.type,
    },
    secrets: [...new Set(secretsIn(catalog))],
  };
}

export const profileQuestions: readonly ProfileQuestion[] = [
  { field: 'schema', question: 'Namespace to build in', default: 'main' },
  { field: 'catalog.type', question: 'Kind of catalog', default: 'hadoop' },
  { field: 'catalog.warehouse', question: 'Folder that holds the tables', default: 'lake' },
];
