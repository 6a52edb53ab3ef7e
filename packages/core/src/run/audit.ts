// `publish: after_tests`: a node's tests read its new data before anyone else can.
import type { Dag } from '../graph/dag.ts';
import { type GraphNode, isEphemeral, type TestNode } from '../graph/nodes.ts';
import { fail } from '../problems/finding.ts';
import { hasFailed, type NodeResult } from '../results.ts';
import { BUILD_RELATION, buildRelation } from './build-relation.ts';
import { DATA_TEST } from './data-test.ts';
import { type Phases, runNode } from './node-result.ts';

/** The tests that can run before the node is published: those that read nothing built after it. */
export function auditingTests(dag: Dag, node: GraphNode): TestNode[] {
  if (node.config.publish !== 'after_tests' || isEphemeral(node)) return [];
  const id = node.unique_id;
  let ancestors: Set<string> | undefined;
  // An ephemeral model is only a part of the queries that read it.
  const isInlined = (each: string): boolean => isEphemeral(dag.nodes.get(each)!);
  const isBuilt = (parent: string): boolean =>
    parent === id ||
    dag.nodes.get(parent)!.resource_type === 'source' ||
    (ancestors ??= dag.ancestors([id])).has(parent);
  const isReady = (test: string): boolean => {
    const inputs = new Set(dag.parents(test));
    for (const input of inputs) {
      if (isBuilt(input)) continue;
      if (!isInlined(input)) return false;
      for (const parent of dag.parents(input)) inputs.add(parent);
    }
    return true;
  };
  const readers = new Set(dag.children(id));
  for (const reader of readers) {
    if (isInlined(reader)) for (const child of dag.children(reader)) readers.add(child);
  }
  return [...readers].flatMap((reader) => {
    const test = dag.nodes.get(reader)!;
    return test.resource_type === 'test' && isReady(reader) ? test : [];
  });
}

/** The tests run on the node's own connection, since its hooks may hold a transaction open. */
export function audited(
  tests: readonly TestNode[],
  onResult: (result: NodeResult) => void,
): Phases {
  return {
    ...BUILD_RELATION,
    execute: (context, sql) =>
      buildRelation(context, sql, {
        async audit(staged) {
          if (context.draft) return;
          const { run, node, connection, thread } = context;
          const phases: Phases = {
            ...DATA_TEST,
            compile(testContext) {
              testContext.redirects.set(node.unique_id, staged);
              return DATA_TEST.compile(testContext);
            },
          };
          // Without pre-hooks the transaction holds only scratch, and stored failures should outlive it.
          const isPaused = connection.uncommitted && !node.config['pre-hook']?.length;
          if (isPaused) await connection.commit();
          const failed: string[] = [];
          for (const test of tests) {
            const result = await runNode(run, test, phases, thread, run.signal, connection);
            onResult(result);
            if (hasFailed(result.status) || result.status === 'skipped') failed.push(test.name);
            // An error may have ended the transaction, and then nothing else can run in it.
            if (result.status === 'error' && connection.uncommitted) break;
          }
          if (failed.length === 0) return isPaused ? connection.begin() : undefined;
          return fail({
            code: 'audit_failed',
            message: `${node.name} was not published, because ${failed.join(', ')} did not pass.`,
            hint: 'Its old data is still in place. Correct the model or its inputs, and build again.',
          });
        },
      }),
  };
}
