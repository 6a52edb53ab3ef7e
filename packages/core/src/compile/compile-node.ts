import { runAsync } from '@headrace/jinja';
import { type CodeNode, isLoaded } from '../graph/nodes.ts';
import { fail } from '../problems/finding.ts';
import { withAliases } from './aliases.ts';
import { type Cte, cteOf, withCtes } from './ctes.ts';
import { ExecuteContext } from './execute-context.ts';
import { renderGenericTest } from './generic-test.ts';

/** A node's own SQL, and the ephemeral models that it needs, each after those that it reads. */
export interface Rendered {
  readonly sql: string;
  readonly ctes: readonly Cte[];
  /** The length of the longest chain among them. */
  readonly depth: number;
}

/** The compiled SQL of each holds all those before it, so a chain's size is its length squared. */
const MAX_EPHEMERAL_DEPTH = 2500;

type Renderings = Map<CodeNode, Promise<Rendered>>;

/** Renders a node, records the SQL on it for the manifest, and writes it to `target/compiled`. */
export async function compileNode(context: ExecuteContext): Promise<string> {
  const { node } = context;
  if (isLoaded(node)) return '';
  if (node.config.materialized !== 'ephemeral') return record(context, await renderNode(context));
  await compileEphemeral(node, context, context.run.ephemerals);
  return node.compiled_code!;
}

/** Leaves no trace on the node or in `target`. */
export function renderNode(context: ExecuteContext): Promise<Rendered> {
  // What is rendered under redirects suits this reader alone.
  return render(context, context.redirects.size > 0 ? new Map() : context.run.ephemerals);
}

async function render(context: ExecuteContext, known: Renderings): Promise<Rendered> {
  const { node, project, engine } = context;
  const isGeneric = node.resource_type === 'test' && node.test_metadata !== undefined;
  const evaluation = isGeneric
    ? renderGenericTest(context)
    : project.manifest.templates.get(node)?.().render(context);
  const sql = evaluation ? await runAsync(evaluation) : node.raw_code;

  const byId = new Map<string, Cte>();
  let depth = 0;
  for (const ephemeral of context.ephemerals) {
    const inner = await compileEphemeral(ephemeral, context, known);
    depth = Math.max(depth, inner.depth + 1);
    for (const cte of inner.ctes) byId.set(cte.id, cte);
    byId.set(ephemeral.unique_id, cteOf(ephemeral, inner.sql, engine.dialect));
  }
  if (depth > MAX_EPHEMERAL_DEPTH) {
    fail({
      ...context.site,
      code: 'ephemeral_limit',
      message: `${node.name} ends a chain of more than ${MAX_EPHEMERAL_DEPTH} ephemeral models.`,
      hint: 'Make some of them views or tables.',
    });
  }
  const aliased = withAliases(sql, context.standIns, engine.dialect);
  return { sql: aliased, ctes: [...byId.values()], depth };
}

/** Once, however many paths lead to it. */
function compileEphemeral(
  node: CodeNode,
  reader: ExecuteContext,
  known: Renderings,
): Promise<Rendered> {
  let rendered = known.get(node);
  if (!rendered) {
    const { run, connection, redirects } = reader;
    const context = new ExecuteContext(run, node, connection);
    for (const [id, relation] of redirects) context.redirects.set(id, relation);
    rendered = render(context, known).then((result) => {
      if (redirects.size === 0) record(context, result);
      return result;
    });
    known.set(node, rendered);
  }
  return rendered;
}

function record(context: ExecuteContext, { sql, ctes }: Rendered): string {
  const { node, invocation, engine } = context;
  const injects = invocation.options.injectEphemeralCtes ?? true;
  node.compiled_code = injects ? withCtes(sql, ctes, engine.dialect) : sql;
  node.compiled = true;
  node.extra_ctes_injected = injects;
  node.extra_ctes = [...ctes];
  node.compiled_path = context.writeSql('compiled', node.compiled_code);
  return node.compiled_code;
}
