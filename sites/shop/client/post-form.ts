interface Answer {
  message?: string;
  cartCount?: number;
  location?: string;
}

/** Sends a form without leaving the page. Every outcome is an answer, so callers need no error path. */
export async function postForm(form: HTMLFormElement): Promise<Answer> {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  try {
    const response = await fetch(form.action, { method: 'POST', body: new URLSearchParams(fields) });
    return response.redirected ? { location: response.url } : await response.json();
  } catch {
    return { message: 'We could not reach the shop.' };
  }
}
