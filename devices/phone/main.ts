/** Runs the simulated phone until it is stopped. docs/simulated-phone.md has its options. */
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/errors.js';
import { type Fault, startPhone } from './phone.js';
import { replayOf } from './replay.js';
import { createWallet } from './wallet/wallet.js';

const FAULT = /^(read|screenshot|action|launch):(error|drop|hang|crash)(?::(\d+))?$/;

function numberOf(name: string, written = '0'): number {
  if (!/^\d+$/.test(written)) throw new Error(`${name} takes a whole number.`);
  return Number(written);
}

function faultOf(written: string): Fault {
  const [, on, kind, skip = '0'] = FAULT.exec(written) ?? [];
  if (!on)
    throw new Error('--fault takes read, screenshot, action or launch, a colon, and error, drop, hang or crash.');
  return { on, kind, skip: Number(skip) } as Fault;
}

try {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      replay: text,
      'read-ms': text,
      'screenshot-ms': text,
      'action-ms': text,
      fault: { ...text, multiple: true },
    },
  });
  const faults = (values.fault ?? []).map(faultOf);
  const phone = await startPhone({
    app: values.replay ? replayOf(values.replay) : createWallet(),
    port: numberOf('PORT', process.env.PORT),
    delays: {
      readMs: numberOf('--read-ms', values['read-ms']),
      screenshotMs: numberOf('--screenshot-ms', values['screenshot-ms']),
      actionMs: numberOf('--action-ms', values['action-ms']),
    },
  });
  for (const fault of faults) phone.fail(fault);
  console.log(phone.serial);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
