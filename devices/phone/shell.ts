import type { Duplex } from 'node:stream';
import type { Commands } from './commands.js';
import { splitCommands } from './sh.js';

const CHANNEL = { stdout: 1, stderr: 2, exit: 3 };

/** Runs a command line on an adb stream. Only a framed one (shell v2) carries stderr apart, and an exit code. */
export async function serveShell(stream: Duplex, line: string, framed: boolean, commands: Commands): Promise<void> {
  const send = (channel: number, data: Buffer) => {
    const header = Buffer.from([channel, 0, 0, 0, 0]);
    header.writeUInt32LE(data.length, 1);
    if (framed || channel !== CHANNEL.exit) stream.write(framed ? Buffer.concat([header, data]) : data);
  };
  const print = (channel: number, text: string) => text && send(channel, Buffer.from(`${text}\n`));

  const parsed = splitCommands(line);
  let code = parsed ? 0 : 1;
  if (!parsed) print(CHANNEL.stderr, '/system/bin/sh: syntax error');
  for (const { words, after } of parsed ?? []) {
    if ((after === '&&' && code !== 0) || (after === '||' && code === 0)) continue;
    // Appium waits for a first line from logcat, which then never ends.
    if (words.includes('logcat')) print(CHANNEL.stdout, '--------- beginning of main');
    const isInstall = words.includes('install') && words.includes('-S');
    const result = await (isInstall ? receiveApk(stream, words, commands) : commands.run(words));
    if (typeof result === 'string') print(CHANNEL.stdout, result);
    else if ('dropped' in result) return void stream.destroy();
    else print(CHANNEL.stderr, result.error);
    code = typeof result === 'string' ? 0 : result.code;
  }
  send(CHANNEL.exit, Buffer.from([code]));
  stream.end();
}

function receiveApk(stream: Duplex, words: string[], commands: Commands): Promise<string> {
  let missingBytes = Number(words[words.indexOf('-S') + 1]);
  return new Promise((resolve) => {
    stream.on('data', (chunk: Buffer) => {
      missingBytes -= chunk.length;
      if (missingBytes !== 0) return;
      commands.installs++;
      resolve('Success');
    });
  });
}
