import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { GREETING, type Services, serveAdb } from './adbd.js';
import type { Input } from './app.js';
import { Commands } from './commands.js';
import { Device, type Fault, type PhoneOptions } from './device.js';
import { AutomationServer } from './server.js';
import { DEFAULT_SETTINGS } from './session.js';
import { serveShell } from './shell.js';

export type { Fault, PhoneOptions };

export interface Phone {
  /** 127.0.0.1:PORT, for `adb connect`. */
  serial: string;
  /** All that reached the app. An action or a launch with a fault reaches it first. */
  inputs: Input[];
  /** Every shell or exec command line, as received. */
  shell: string[];
  /** How many APKs were streamed to it. */
  installs: number;
  /** The UiAutomator2 settings of the latest session. */
  settings: Record<string, unknown>;
  fail(fault: Fault): void;
  /** The on-device server dies now; a new `am instrument` brings it back. */
  crash(): void;
  close(): Promise<void>;
}

/** Starts a stand-in for an Android phone, which the real adb and Appium can drive. */
export async function startPhone(options: PhoneOptions): Promise<Phone> {
  const device = new Device(options);
  const automation = new AutomationServer(device);
  const commands = new Commands(device, automation);
  const shell: string[] = [];

  const services: Services = (name) => {
    if (name === 'tcp:6790') return (stream) => automation.accept(stream);
    const [, service, line] = name.match(/^(exec|shell[^:]*):(.*)$/s) ?? [];
    if (!service || !line) return undefined;
    shell.push(line);
    return (stream) => serveShell(stream, line, service.includes(',v2'), commands).catch(() => stream.destroy());
  };

  const sockets = new Set<Socket>();
  let greeted = false;
  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    if (options.condition !== 'offline') return serveAdb(socket, services, options.condition !== 'unauthorized');
    // Greeting once and then falling silent spares `adb connect` its ten-second wait.
    if (!greeted) socket.once('data', () => socket.end(GREETING));
    greeted = true;
  });
  await once(listener.listen(options.port ?? 0, '127.0.0.1'), 'listening');

  return {
    serial: `127.0.0.1:${(listener.address() as AddressInfo).port}`,
    inputs: device.inputs,
    shell,
    get installs() {
      return commands.installs;
    },
    get settings() {
      return automation.session?.settings ?? { ...DEFAULT_SETTINGS };
    },
    fail: (fault) => device.addFault(fault),
    crash: () => automation.stop(),
    close: () =>
      new Promise((resolve) => {
        listener.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}
