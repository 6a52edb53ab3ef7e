import type { Adapter, ExistingRelation, Relation, SchemaName, Session } from '@headrace/adapter';
import type { Connection } from './connection.ts';

type Listing = Map<string, ExistingRelation>;

/** The part of the catalog that only one transaction sees. */
export interface Uncommitted {
  readonly built: ExistingRelation[];
  /** Takes the place of the shared listings, once the transaction has made changes that no plan told of. */
  readonly listings?: Map<string, Promise<Listing>>;
}

/** What exists on one engine, read once for each schema and kept in step with our own changes. */
export class RelationCache {
  readonly #adapter: Adapter;
  readonly #listings = new Map<string, Promise<Listing>>();
  /** Set once the server has said so, which is before anything is listed. */
  ignoresCase = false;
  /** Set once a hook or a macro has written a comment, which no listing follows. */
  hasStaleComments = false;

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
  }

  schemaKey({ database, schema }: SchemaName): string {
    return `${this.#partKey(database ?? '')}\0${this.#partKey(schema)}`;
  }

  /** Two relations with the same key are one. */
  relationKey(relation: Relation): string {
    return `${this.schemaKey(relation)}\0${this.#nameKey(relation)}`;
  }

  /** Reads all of these schemas in one go. */
  async load(connection: Connection, schemas: readonly SchemaName[]): Promise<void> {
    await Promise.all(this.#fetch(connection, schemas));
  }

  async list(connection: Connection, schema: SchemaName): Promise<ExistingRelation[]> {
    const listing = new Map(await this.#listing(connection, schema));
    for (const built of this.#builtIn(connection, schema)) listing.set(this.#nameKey(built), built);
    return [...listing.values()];
  }

  async find(connection: Connection, relation: Relation): Promise<ExistingRelation | undefined> {
    const isWanted = (built: Relation): boolean => this.#nameKey(built) === this.#nameKey(relation);
    const found =
      this.#builtIn(connection, relation).find(isWanted) ??
      (await this.#listing(connection, relation)).get(this.#nameKey(relation));
    if (!found) return undefined;
    const { type, mark, description } = found;
    return { ...relation, type, ...(mark && { mark, description }) };
  }

  async record(relation: ExistingRelation): Promise<void> {
    // A read that is under way may have begun before this change, so the change goes on top.
    const listing = await this.#listings.get(this.schemaKey(relation))?.catch(() => undefined);
    listing?.set(this.#nameKey(relation), relation);
  }

  /** For when something other than a plan may have changed what exists. */
  clear(): void {
    this.#listings.clear();
  }

  #nameKey({ identifier }: Relation): string {
    return this.ignoresCase ? this.#adapter.dialect.nameKey(identifier) : this.#partKey(identifier);
  }

  #partKey(name: string): string {
    const { dialect } = this.#adapter;
    return dialect.caseSensitiveRelations ? name : dialect.nameKey(name);
  }

  #builtIn({ uncommitted }: Connection, schema: SchemaName): ExistingRelation[] {
    return (
      uncommitted?.built.filter((each) => this.schemaKey(each) === this.schemaKey(schema)) ?? []
    );
  }

  #listing(connection: Connection, schema: SchemaName): Promise<Listing> {
    const listings = connection.uncommitted?.listings ?? this.#listings;
    return listings.get(this.schemaKey(schema)) ?? this.#fetch(connection, [schema])[0]!;
  }

  #fetch(connection: Connection, schemas: readonly SchemaName[]): Promise<Listing>[] {
    const own = connection.uncommitted?.listings;
    const listings = own ?? this.#listings;
    const query = (session: Session): Promise<ExistingRelation[]> =>
      this.#adapter.catalog.listRelations(session, schemas);
    const read = (own ? connection.use(query) : connection.useLatest(query)).then((relations) => {
      const bySchema = new Map(schemas.map((each) => [this.schemaKey(each), new Map() as Listing]));
      for (const each of relations)
        bySchema.get(this.schemaKey(each))?.set(this.#nameKey(each), each);
      return bySchema;
    });
    return schemas.map((schema) => {
      const key = this.schemaKey(schema);
      const listing = read.then((bySchema) => bySchema.get(key)!);
      listings.set(key, listing);
      // A failed read must be tried again. It never means that the schema is empty.
      listing.catch(() => listings.delete(key));
      return listing;
    });
  }
}
