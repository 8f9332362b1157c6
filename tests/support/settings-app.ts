/** Enough of Android's Settings for the driver tests, which `npm run test:device` runs on the real one. */
import { KEY } from '../../devices/phone/app.js';
import { button, interactive, label, page, row } from './android-apps.js';

export const SETTINGS = 'com.android.settings';

export function settingsApp() {
  let [place, query, firstRow] = ['launcher', '', 0];
  const go = (name) => () => {
    place = name;
  };
  const rows = () =>
    Array.from({ length: 12 }, (_, line) => ({
      bounds: row(line + 2),
      onTap: go(`Section ${firstRow + line}`),
      children: [label(`Section ${firstRow + line}`, line + 2, { id: 'android:id/title' })],
    }));
  const views = {
    top: () => [
      button('Search settings', 0, { id: 'search_action_bar', onTap: go('search') }),
      {
        class: 'androidx.recyclerview.widget.RecyclerView',
        scrollable: true,
        bounds: [0, 500, 1080, 2300],
        children: rows(),
      },
    ],
    search: () => [{ class: 'android.widget.EditText', hint: 'Search', text: query, focused: true, bounds: row(0) }],
  };
  const owners = { launcher: 'com.android.launcher3', browser: 'com.android.chrome' };
  return interactive(
    () => [page(views[place]?.() ?? [label(place, 0), label('About this', 1)], { package: owners[place] ?? SETTINGS })],
    (input) => {
      if (input.type === 'launch') [place, query, firstRow] = ['top', '', 0];
      if (input.type === 'link') place = 'browser';
      if (input.type === 'setText') query = input.text;
      if (input.type === 'swipe') firstRow = Math.max(0, firstRow + Math.round((input.y - input.y2) / 150));
      if (input.code === KEY.backspace) query = [...query].slice(0, -1).join('');
      if (input.code === KEY.back) place = 'top';
      if (input.code === KEY.home) place = 'launcher';
    },
  );
}
