import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

/** Returns what serves a stream such as "shell,v2,raw:ls" or "tcp:6790", or undefined to refuse it. */
export type Services = (name: string) => ((stream: Duplex) => void) | undefined;

const HEADER_BYTES = 24;
const MAX_PAYLOAD_BYTES = 256 * 1024;
const VERSION_WITHOUT_CHECKSUMS = 0x01000001;
const AUTH = { token: 1, publicKey: 3 };
const BANNER = 'device::ro.product.name=shadowlab;ro.product.model=simulated phone;features=shell_v2,cmd';

export const GREETING = packet('CNXN', VERSION_WITHOUT_CHECKSUMS, MAX_PAYLOAD_BYTES, Buffer.from(BANNER));

/** Speaks the phone's side of adb's wire protocol, which carries many streams over one socket. */
export function serveAdb(socket: Socket, services: Services, authorized: boolean): void {
  const channels = new Map<number, { stream: Duplex; acknowledge?: () => void }>();
  let lastId = 0;

  function open(hostId: number, name: string): void {
    const serve = authorized ? services(name) : undefined;
    if (!serve) return void socket.write(packet('CLSE', 0, hostId));
    const id = ++lastId;
    const stream = new Duplex({
      read() {},
      // A reply in two packets would wait 40 ms for TCP's delayed acknowledgement on adb's side.
      async writev(parts, done) {
        const chunk = Buffer.concat(parts.map((part) => part.chunk));
        for (let start = 0; start < chunk.length && channels.has(id); start += MAX_PAYLOAD_BYTES) {
          socket.write(packet('WRTE', id, hostId, chunk.subarray(start, start + MAX_PAYLOAD_BYTES)));
          await new Promise<void>((acknowledge) => channels.set(id, { stream, acknowledge }));
        }
        done();
      },
      destroy(_error, done) {
        if (channels.delete(id)) socket.write(packet('CLSE', id, hostId));
        done(null);
      },
    });
    // adb has no half-closed streams.
    stream.on('finish', () => stream.destroy());
    channels.set(id, { stream });
    socket.write(packet('OKAY', id, hostId));
    serve(stream);
  }

  function handle(command: string, arg0: number, arg1: number, payload: Buffer): void {
    const channel = channels.get(arg1);
    if (command === 'CNXN' && authorized) socket.write(GREETING);
    else if (command === 'CNXN' || (command === 'AUTH' && arg0 !== AUTH.publicKey)) {
      // Turning down every signature makes adb offer its key, and wait for the owner to accept it.
      socket.write(packet('AUTH', AUTH.token, 0, randomBytes(20)));
    } else if (command === 'OPEN') open(arg0, payload.toString().replace(/\0$/, ''));
    else if (command === 'OKAY') channel?.acknowledge?.();
    else if (command === 'CLSE') channel?.stream.destroy();
    else if (command === 'WRTE' && channel) {
      socket.write(packet('OKAY', arg1, arg0));
      channel.stream.push(payload);
    }
  }

  let pending = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + pending.readUInt32LE(12);
      if (pending.length < end) return;
      const payload = pending.subarray(HEADER_BYTES, end);
      handle(pending.toString('latin1', 0, 4), pending.readUInt32LE(4), pending.readUInt32LE(8), payload);
      pending = pending.subarray(end);
    }
  });
  socket.on('close', () => {
    for (const { stream } of channels.values()) stream.destroy();
  });
}

function packet(command: string, arg0: number, arg1: number, payload: Buffer = Buffer.alloc(0)): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(command, 'latin1');
  header.writeUInt32LE(arg0, 4);
  header.writeUInt32LE(arg1, 8);
  header.writeUInt32LE(payload.length, 12);
  header.writeInt32LE(~header.readInt32LE(0), 20);
  return Buffer.concat([header, payload]);
}
