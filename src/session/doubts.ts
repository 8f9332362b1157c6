import type { Capture } from '../screen/capture.js';

/** Why a turn's captures may not be the truth. */
export function doubtsAbout(before: Capture, after: Capture): string[] {
  const subject = after.screen.platform === 'web' ? 'page' : 'screen';
  return [
    ...(after.settled ? [] : [`the ${subject} did not settle: still waiting for ${after.waitingFor}`]),
    ...(before.screen.opaque || after.screen.opaque
      ? ['the screen is mostly a picture that its elements do not describe']
      : []),
  ];
}
