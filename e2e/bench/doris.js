import { startDoris } from '../doris/index.js';
import { DORIS_PEER, dorisPeerExecutable } from '../support/doris-peer.js';
import { networkWithOnly } from '../support/network.js';

/** As many as Doris' default number of replicas, so that the project needs no setting for Doris. */
const BACKENDS = 3;

export const findDorisPeer = () => ({ name: DORIS_PEER, words: [dorisPeerExecutable()] });

/** A new stand-in and, if it is `isolated`, a network that has nothing else. */
export async function startCluster({ counting = false, isolated = true, latencyMs = 0, engines }) {
  const doris = await startDoris({ backends: BACKENDS, counting });
  doris.faults.latencyMs = latencyMs;
  const ports = [...Object.values(doris.ports[0]), ...doris.backendPorts];
  const network = isolated ? await networkWithOnly(...ports) : undefined;
  return {
    doris,
    output: { ...doris.profile, engines },
    network: network?.words ?? [],
    async stop() {
      network?.close();
      await doris.stop();
    },
  };
}
