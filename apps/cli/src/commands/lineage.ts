import { lineage } from '@headrace/core';
import { leaveWebAssemblyUnoptimized } from '../optimizer.ts';
import { lineageAsMermaid, lineageAsTree } from '../output/lineage.ts';
import type { Command } from './command.ts';

export const LINEAGE: Command = {
  name: 'lineage',
  summary: 'show what a model or a column is made from, or what is made from it',
  operand: { name: 'model[.column]', help: 'such as orders, orders.amount or raw.orders.id' },
  flags: ['downstream', 'lineageOutput'],
  dataOnly: true,
  async perform({ options, operand, reporter }) {
    leaveWebAssemblyUnoptimized();
    const found = await lineage({ ...options, of: operand });
    const { lineageOutput: form } = options;
    if (form === 'json') reporter.data(JSON.stringify(found, null, 2));
    else reporter.data((form === 'mermaid' ? lineageAsMermaid : lineageAsTree)(found));
    return true;
  },
};
